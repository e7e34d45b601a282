// Finds equal things among many by sorting their hashes.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include <vizlet/cont/array/detail/RadixSort.h>
#include <vizlet/cont/device/Scheduler.h>

namespace vizlet::cont::detail {

inline UInt64 Mix(UInt64 bits) {
  bits = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15;
  return bits ^ bits >> 31;
}

/// A hash with one more number in it. Adding 0 gives -0 the bits of 0.
inline UInt64 MixIn(UInt64 bits, Float64 number) {
  return Mix(Mix(bits) ^ std::bit_cast<UInt64>(number + 0.0));
}

/// Calls `settle(group)`, on any thread, for each rising list of two or more indices that have one hash.
template <std::invocable<std::span<const Id>> Settle>
void ForEachHashGroup(std::span<const UInt64> hashes, const Settle& settle) {
  const Id count = std::ssize(hashes);
  const UInt64* const hash = hashes.data();
  const ArrayHandle<Id> sorted = RadixSortedOrder(DeviceAdapterTagAny{}, ScalarType::UInt64, 1, hash, count);
  ForEachRange(count, [&, order = sorted.ReadSpan().data()](Id begin, Id end) {
    for (Id first = begin; first < end; ++first) {
      if (first > 0 && hash[order[first - 1]] == hash[order[first]]) continue;
      Id last = first + 1;
      while (last < count && hash[order[last]] == hash[order[first]]) ++last;
      if (last > first + 1) settle(std::span(order + first, order + last));
    }
  });
}

}  // namespace vizlet::cont::detail
