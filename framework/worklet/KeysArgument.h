// Arguments of reduce-by-key worklets: the keys, and the values grouped by them.
#pragma once

#include <vizlet/cont/arg/Array.h>
#include <vizlet/exec/VecFromPortal.h>
#include <vizlet/exec/arg/ThreadIndicesBasic.h>
#include <vizlet/worklet/detail/KeysBase.h>

namespace vizlet::exec::internal {

/// Which values belong to each key.
struct ReduceByKeyLookupBase {
  using IdPortal = ArrayPortalBasic<const Id>;

  IdPortal SortedValuesMap;
  IdPortal Offsets;

  VIZLET_EXEC VecFromPortal<IdPortal> GetValueIndices(Id key) const {
    return {SortedValuesMap, static_cast<IdComponent>(Offsets.Get(key + 1) - Offsets.Get(key)),
            Offsets.Get(key)};
  }
};

/// The same with the keys themselves.
template <ArrayPortal KeyPortal>
struct ReduceByKeyLookup : ReduceByKeyLookupBase {
  KeyPortal UniqueKeys;
};

/// An array seen as one `Vec`-like of values for each key.
template <ArrayPortal Portal>
struct ArrayPortalKeyedValues {
  using ValueType = VecFromPortalPermute<VecFromPortal<ReduceByKeyLookupBase::IdPortal>, Portal>;

  ReduceByKeyLookupBase Groups;
  Portal Values;

  VIZLET_EXEC Id GetNumberOfValues() const { return Groups.Offsets.GetNumberOfValues() - 1; }
  VIZLET_EXEC ValueType Get(Id key) const { return {Groups.GetValueIndices(key), Values}; }
};

}  // namespace vizlet::exec::internal

namespace vizlet::cont::arg {

namespace detail {
inline exec::internal::ReduceByKeyLookupBase PrepareGroups(const worklet::internal::KeysBase& keys,
                                                           DeviceAdapterId device, Token& token) {
  return {keys.GetSortedValuesMap().PrepareForInput(device, token),
          keys.GetOffsets().PrepareForInput(device, token)};
}
}  // namespace detail

/// Passes a `worklet::Keys`.
struct TypeCheckTagKeys {};

template <std::derived_from<worklet::internal::KeysBase> Type>
requires requires(const Type& keys) { keys.GetUniqueKeys(); }
struct TypeCheck<TypeCheckTagKeys, Type> : std::true_type {};

/// Takes the keys, which must be the input domain.
struct TransportTagKeysIn {};

template <typename Keys, typename Device>
struct Transport<TransportTagKeysIn, Keys, Device> {
  using ExecObjectType =
      exec::internal::ReduceByKeyLookup<decltype(std::declval<const Keys&>().GetUniqueKeys().ReadPortal())>;
  ExecObjectType operator()(const Keys& keys, const worklet::internal::KeysBase& domain, Id, Id,
                            Token& token) const {
    if (domain != static_cast<const worklet::internal::KeysBase&>(keys))
      throw ErrorBadValue("keys must be the worklet's input domain");
    return {detail::PrepareGroups(keys, Device{}, token),
            keys.GetUniqueKeys().PrepareForInput(Device{}, token)};
  }
};

/// These group an array that has a value for each key as it was given, repeats included.
struct TransportTagKeyedValuesIn {};
struct TransportTagKeyedValuesOut {};
struct TransportTagKeyedValuesInOut {};

template <typename Array, typename Device>
struct Transport<TransportTagKeyedValuesIn, Array, Device> {
  using ExecObjectType = exec::internal::ArrayPortalKeyedValues<typename Array::ReadPortalType>;
  ExecObjectType operator()(const Array& array, const worklet::internal::KeysBase& keys, Id, Id,
                            Token& token) const {
    CheckArgumentSize(array.GetNumberOfValues(), keys.GetNumberOfValues(), "keyed values");
    return {detail::PrepareGroups(keys, Device{}, token), array.PrepareForInput(Device{}, token)};
  }
};

template <typename Array, typename Device>
struct Transport<TransportTagKeyedValuesOut, Array, Device> {
  using ExecObjectType = exec::internal::ArrayPortalKeyedValues<typename Array::WritePortalType>;
  ExecObjectType operator()(const Array& array, const worklet::internal::KeysBase& keys, Id, Id,
                            Token& token) const {
    return {detail::PrepareGroups(keys, Device{}, token),
            array.PrepareForOutput(keys.GetNumberOfValues(), Device{}, token)};
  }
};

template <typename Array, typename Device>
struct Transport<TransportTagKeyedValuesInOut, Array, Device> {
  using ExecObjectType = exec::internal::ArrayPortalKeyedValues<typename Array::WritePortalType>;
  ExecObjectType operator()(const Array& array, const worklet::internal::KeysBase& keys, Id, Id,
                            Token& token) const {
    CheckArgumentSize(array.GetNumberOfValues(), keys.GetNumberOfValues(), "keyed values");
    return {detail::PrepareGroups(keys, Device{}, token), array.PrepareForInPlace(Device{}, token)};
  }
};

}  // namespace vizlet::cont::arg

namespace vizlet::exec::arg {

/// Where a run of a reduce-by-key worklet stands: also where its key's values are.
class ThreadIndicesReduceByKey : public ThreadIndicesBasic {
public:
  VIZLET_EXEC ThreadIndicesReduceByKey(Id thread, Id input, IdComponent visit, Id output,
                                       const internal::ReduceByKeyLookupBase& keys)
      : ThreadIndicesBasic(thread, input, visit, output), values_(keys.GetValueIndices(input)) {}

  VIZLET_EXEC Id GetValueOffset() const { return values_.GetOffset(); }
  VIZLET_EXEC IdComponent GetNumberOfValues() const { return values_.GetNumberOfComponents(); }

private:
  VecFromPortal<internal::ReduceByKeyLookupBase::IdPortal> values_;
};

/// Loads the key.
struct FetchTagKeysIn {};

template <typename Lookup>
struct Fetch<FetchTagKeysIn, AspectTagDefault, Lookup> : FetchLoadOnly {
  using ValueType = typename decltype(Lookup::UniqueKeys)::ValueType;
  VIZLET_EXEC ValueType Load(const auto& indices, const Lookup& keys) const {
    return keys.UniqueKeys.Get(indices.GetInputIndex());
  }
};

struct AspectTagValueCount {};
struct ValueCount : ExecutionSignatureTagOf<AspectTagValueCount> {};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagValueCount, Object> : FetchLoadOnly {
  using ValueType = IdComponent;
  VIZLET_EXEC IdComponent Load(const std::derived_from<ThreadIndicesReduceByKey> auto& indices,
                               const Object&) const {
    return indices.GetNumberOfValues();
  }
};

}  // namespace vizlet::exec::arg
