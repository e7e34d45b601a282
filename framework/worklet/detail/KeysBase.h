#pragma once

#include <vizlet/cont/array/ArrayHandle.h>

namespace vizlet::worklet::internal {

/// How values are grouped by key, whatever the type of the keys. `Keys<T>` builds it.
class KeysBase {
public:
  /// The number of distinct keys.
  Id GetInputRange() const { return Offsets.GetNumberOfValues() > 0 ? Offsets.GetNumberOfValues() - 1 : 0; }
  Id GetNumberOfValues() const { return SortedValuesMap.GetNumberOfValues(); }
  /// The indices of the values, key by key.
  cont::ArrayHandle<Id> GetSortedValuesMap() const { return SortedValuesMap; }
  /// Where each key's values start in that array, and where the last one's end.
  cont::ArrayHandle<Id> GetOffsets() const { return Offsets; }

  bool operator==(const KeysBase&) const = default;

protected:
  cont::ArrayHandle<Id> SortedValuesMap;
  cont::ArrayHandle<Id> Offsets;
};

}  // namespace vizlet::worklet::internal
