#pragma once

#include <vizlet/cont/array/detail/Sort.h>
#include <vizlet/worklet/detail/KeysBase.h>

namespace vizlet::worklet {

/// Whether the values of one key must keep their order. Here they always do.
enum class KeysSortType { Unstable, Stable };

/// Groups the indices of an array by the key at each, for `WorkletReduceByKey`. The groups are in
/// rising order of their keys.
template <typename T>
class Keys : public internal::KeysBase {
public:
  using KeyType = T;
  using KeyArrayHandleType = cont::ArrayHandle<T>;

  Keys() = default;
  template <typename Tag>
  Keys(const cont::ArrayHandle<T, Tag>& keys, cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{}) {
    Build(keys, device);
  }

  /// Groups by other keys.
  template <typename Tag>
  void BuildArrays(const cont::ArrayHandle<T, Tag>& keys, KeysSortType,
                   cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{}) {
    Build(keys, device);
  }
  /// The same, and leaves `keys` sorted.
  template <typename Tag>
  void BuildArraysInPlace(const cont::ArrayHandle<T, Tag>& keys, KeysSortType,
                          cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{}) {
    keys.DeepCopyFrom(Build(keys, device));
  }

  /// The key of each group.
  KeyArrayHandleType GetUniqueKeys() const { return uniqueKeys_; }

  bool operator==(const Keys&) const = default;

private:
  /// Returns the sorted keys. It makes new arrays, so that copies of this object keep their groups.
  template <typename Tag>
  KeyArrayHandleType Build(const cont::ArrayHandle<T, Tag>& keys, cont::DeviceAdapterId device) {
    using Sorts = cont::detail::SortAlgorithms;
    const Id count = keys.GetNumberOfValues();
    SortedValuesMap = Sorts::SortedOrder(device, keys);
    KeyArrayHandleType sorted = Sorts::Gather(device, SortedValuesMap, keys);
    const T* key = sorted.ReadSpan().data();
    Offsets = {};
    cont::detail::Compact(
        device, count + 1, Offsets, [=](Id i) { return i == 0 || i == count || !(key[i - 1] == key[i]); },
        [](Id i) { return i; });
    uniqueKeys_ = {};
    cont::detail::Generate(
        device, GetInputRange(), uniqueKeys_,
        [key, starts = Offsets.ReadSpan().data()](Id group) { return key[starts[group]]; });
    return sorted;
  }

  KeyArrayHandleType uniqueKeys_;
};

}  // namespace vizlet::worklet
