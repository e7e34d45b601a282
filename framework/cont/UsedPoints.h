#pragma once

#include <vector>

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/cont/device/ExecutionObjectBase.h>
#include <vizlet/core/Math.h>

namespace vizlet::exec {

/// The new number of each point that is used. A bit for each point, and the count of those before each 64,
/// fit in the cache where the numbers would not.
struct UsedPoints {
  static constexpr bool IsReadOnly = true;

  struct Word {
    UInt64 Bits;
    Id Before;
  };
  ArrayPortalBasic<const Word> Words;

  VIZLET_EXEC Id GetNumber(Id point) const {
    const Word& word = Words.At(point >> 6);
    return word.Before + CountSetBits(word.Bits & ((UInt64{1} << (point & 63)) - 1));
  }
};

}  // namespace vizlet::exec

namespace vizlet::cont {

/// Numbers the points that some lists name from 0, in their old order.
class VIZLET_EXPORT UsedPoints : public ExecutionObjectBase {
public:
  /// An entry that is negative, or not below `pointCount`, is passed over.
  UsedPoints(const std::vector<ArrayHandle<Int32>>& lists, Id pointCount);
  UsedPoints(const std::vector<ArrayHandle<Int64>>& lists, Id pointCount);

  /// The old number of each.
  const ArrayHandle<Id>& GetOldNumbers() const { return old_; }

  exec::UsedPoints PrepareForExecution(DeviceAdapterId device, Token& token) const {
    return {words_.PrepareForInput(device, token)};
  }

private:
  template <std::signed_integral Index>
  void Find(const std::vector<ArrayHandle<Index>>& lists, Id pointCount);

  ArrayHandle<exec::UsedPoints::Word> words_;
  ArrayHandle<Id> old_;
};

/// Rewrites the lists in place with the numbers of `UsedPoints`, and returns the old number of each point.
VIZLET_EXPORT ArrayHandle<Id> NumberUsedPoints(const std::vector<ArrayHandle<Int32>>& lists, Id pointCount);
VIZLET_EXPORT ArrayHandle<Id> NumberUsedPoints(const std::vector<ArrayHandle<Int64>>& lists, Id pointCount);

}  // namespace vizlet::cont
