// Lets arrays, cell sets, fields, data sets and trees be sent. What is read borrows its numbers from the
// message, without a copy, and a data set is validated.
#pragma once

#include <vizlet/comm/Serialize.h>
#include <vizlet/cont/data/DataTree.h>

namespace vizlet::comm {

/// The values of a view that has arrived as an array, which shares their memory until it is written to.
template <Trivial T>
cont::ArrayHandle<T> make_ArrayHandle(const view<T>& values) {
  return cont::BorrowArrayHandle(values.data(), static_cast<Id>(values.size()), values.GetOwner());
}

/// An array of any storage looks like a view of its values, and arrives as a basic array.
template <cont::ArrayHandleType Array>
requires(Trivial<typename Array::ValueType> &&
         !requires(typename Array::ValueType value) { value.GetPortal(); }) struct Serializer<Array> {
  using T = typename Array::ValueType;

  static void Write(Sink auto& out, const Array& array) {
    if constexpr (std::same_as<typename Array::StorageTag, cont::StorageTagBasic>) {
      out(array.ReadSpan());
    } else {
      out(make_view<T>(array.GetNumberOfValues(), [portal = array.ReadPortal()](auto put) {
        for (Id i = 0; i < portal.GetNumberOfValues(); ++i) put(portal.Get(i));
      }));
    }
  }
  static cont::ArrayHandle<T> Read(Reader& in) { return comm::make_ArrayHandle(view<T>(in)); }
};

namespace detail {

/// A serializer whose code is in the library.
template <typename T>
struct VIZLET_EXPORT CompiledSerializer {
  static void Write(Sizer& out, const T& value);
  static void Write(Writer& out, const T& value);
  static T Read(Reader& in);
};

}  // namespace detail

template <>
struct Serializer<cont::UnknownArrayHandle> : detail::CompiledSerializer<cont::UnknownArrayHandle> {};
template <>
struct Serializer<cont::ArrayHandleIndices> : detail::CompiledSerializer<cont::ArrayHandleIndices> {};
template <>
struct Serializer<cont::UnknownCellSet> : detail::CompiledSerializer<cont::UnknownCellSet> {};
template <>
struct Serializer<cont::CoordinateSystem> : detail::CompiledSerializer<cont::CoordinateSystem> {};
template <>
struct Serializer<cont::Field> : detail::CompiledSerializer<cont::Field> {};
template <>
struct Serializer<cont::DataSet> : detail::CompiledSerializer<cont::DataSet> {};
template <>
struct Serializer<cont::DataTree> : detail::CompiledSerializer<cont::DataTree> {};

/// The values at some indices, which must all exist. They are written straight from the array, as a generated
/// view, and arrive as an array of their own.
struct PickedValues {
  cont::UnknownArrayHandle Values;
  cont::ArrayHandle<Id> Indices;
};

template <>
struct VIZLET_EXPORT Serializer<PickedValues> {
  static void Write(Sizer& out, const PickedValues& picked);
  static void Write(Writer& out, const PickedValues& picked);
  static cont::UnknownArrayHandle Read(Reader& in) { return in.Read<cont::UnknownArrayHandle>(); }
};

}  // namespace vizlet::comm
