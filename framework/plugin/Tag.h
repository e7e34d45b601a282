// A tag that one plugin provides and others use by name. The provider registers the run-time half, a `Tag`.
// A user declares the compile-time half in three lines, and needs none of the provider's code:
//
//     struct Neighbours : plugin::SharedListsIn {
//       static constexpr plugin::TagName Name{"k-nearest", 1};
//     };
#pragma once

#include <cstring>
#include <functional>

#include <vizlet/cont/arg/Array.h>
#include <vizlet/cont/arg/ExecObject.h>
#include <vizlet/cont/data/DataSet.h>
#include <vizlet/plugin/Parameter.h>

namespace vizlet::plugin {

class Arguments;

/// How a tag's data lies in memory. The framework owns these, so two plugins agree on them.
enum class TagLayout { Array, Lists, Struct };

/// A list of indices for each input: list `i` is `Indices` from `Offsets[i]` up to `Offsets[i + 1]`.
struct IndexLists {
  cont::ArrayHandleIndices Offsets;
  cont::ArrayHandleIndices Indices;
};

/// What a tag's provider builds from a data set.
struct TagValue {
  TagLayout Layout = TagLayout::Array;
  /// A value for each input, or the bytes of a struct.
  cont::UnknownArrayHandle Values = {};
  IndexLists Lists = {};

  static TagValue OfArray(const cont::UnknownArrayHandle& values) { return {TagLayout::Array, values}; }
  static TagValue OfLists(const cont::ArrayHandleIndices& offsets, const cont::ArrayHandleIndices& indices) {
    return {TagLayout::Lists, {}, {offsets, indices}};
  }
  template <typename T>
  requires std::is_trivially_copyable_v<T>
  static TagValue OfStruct(const T& value) {
    return {TagLayout::Struct,
            cont::make_ArrayHandle(reinterpret_cast<const UInt8*>(&value), Id{sizeof value}, CopyFlag::On)};
  }
};

/// A tag as its provider declares it.
struct Tag {
  std::string Name;
  /// Raised when the meaning of the data changes. A user that asks for another version is refused.
  Int32 Version = 1;
  /// One sentence.
  std::string Summary;
  TagLayout Layout = TagLayout::Array;
  ParameterList Parameters = {};
  std::function<TagValue(const cont::DataSet& input, const Arguments& arguments)> Build = {};
};

/// The tag that a user means.
struct TagName {
  const char* Text;
  Int32 Version;
};

/// A control signature tag whose argument a plugin provides.
template <typename T>
concept SharedTag = cont::arg::ControlSignatureTag<T> && requires(const TagValue& value) {
  TagName{T::Name};
  T::Unpack(value);
};

namespace detail {

struct TypeCheckTagIndexLists {};
struct TransportTagIndexLists {};
struct FetchTagIndexLists {};

template <typename T>
struct StructArgument : cont::ExecutionObjectBase {
  T Value;
  T PrepareForExecution(cont::DeviceAdapterId, cont::Token&) const { return Value; }
};

}  // namespace detail

/// A `T` for each input.
template <NumericValue T>
struct SharedArrayIn
    : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagArrayIn, cont::arg::TransportTagArrayIn,
                                       exec::arg::FetchTagArrayDirectIn> {
  static constexpr TagLayout Layout = TagLayout::Array;
  static cont::ArrayHandle<T> Unpack(const TagValue& value) {
    return value.Values.Freeze().template AsArrayHandle<cont::ArrayHandle<T>>();
  }
};

/// A `Vec`-like of indices for each input.
struct SharedListsIn
    : cont::arg::ControlSignatureTagOf<detail::TypeCheckTagIndexLists, detail::TransportTagIndexLists,
                                       detail::FetchTagIndexLists> {
  static constexpr TagLayout Layout = TagLayout::Lists;
  static IndexLists Unpack(const TagValue& value) { return value.Lists; }
};

/// One plain struct, the same for every input.
template <typename T>
requires std::is_trivially_copyable_v<T>
struct SharedStructIn
    : cont::arg::ControlSignatureTagOf<cont::arg::TypeCheckTagExecObject, cont::arg::TransportTagExecObject,
                                       exec::arg::FetchTagExecObject> {
  static constexpr TagLayout Layout = TagLayout::Struct;
  static detail::StructArgument<T> Unpack(const TagValue& value) {
    cont::arg::CheckArgumentSize(value.Values.GetNumberOfValues(), Id{sizeof(T)},
                                 "bytes in the struct that is wanted");
    detail::StructArgument<T> argument{};
    std::memcpy(&argument.Value, value.Values.GetBuffer().Lend().get(), sizeof(T));
    return argument;
  }
};

}  // namespace vizlet::plugin

template <>
struct vizlet::cont::arg::TypeCheck<vizlet::plugin::detail::TypeCheckTagIndexLists,
                                    vizlet::plugin::IndexLists> : std::true_type {};

template <typename Device>
struct vizlet::cont::arg::Transport<vizlet::plugin::detail::TransportTagIndexLists,
                                    vizlet::plugin::IndexLists, Device> {
  using ExecObjectType = exec::IndexLists;
  ExecObjectType operator()(const plugin::IndexLists& lists, const auto&, Id inputRange, Id,
                            Token& token) const {
    const ExecObjectType prepared{lists.Offsets.PrepareForInput(Device{}, token),
                                  lists.Indices.PrepareForInput(Device{}, token)};
    CheckArgumentSize(prepared.GetNumberOfElements(), inputRange, "inputs");
    return prepared;
  }
};

template <>
struct vizlet::exec::arg::Fetch<vizlet::plugin::detail::FetchTagIndexLists,
                                vizlet::exec::arg::AspectTagDefault, vizlet::exec::IndexLists>
    : FetchLoadOnly {
  using ValueType = IndexLists::IndicesType;
  VIZLET_EXEC ValueType Load(const auto& indices, const IndexLists& lists) const {
    return lists.GetIndices(indices.GetInputIndex());
  }
};
