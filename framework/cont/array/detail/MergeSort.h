#pragma once

#include <algorithm>

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/BinarySearch.h>

namespace vizlet::cont::detail {

/// A basic array of the same values in stable order by `less`. `values` is used as working space.
template <typename T, std::predicate<T, T> Less>
ArrayHandle<T> MergeSort(DeviceAdapterId device, ArrayHandle<T> values, const Less& less) {
  const Id count = values.GetNumberOfValues();
  const Chunks chunks(count, 4096);
  T* from = values.WriteSpan().data();
  ForEachTask(
      chunks.GetNumberOfChunks(),
      [&](Id chunk) { std::stable_sort(from + chunks.Begin(chunk), from + chunks.End(chunk), less); },
      device);

  ArrayHandle<T> merged;
  for (Id width = chunks.ChunkSize; width < count; width *= 2) {
    merged.Allocate(count);
    T* to = merged.WriteSpan().data();
    // Each task writes one chunk of a merged pair of runs, so that the last rounds are parallel too.
    ForEachTask(
        chunks.GetNumberOfChunks(),
        [&](Id chunk) {
          const Id start = chunks.Begin(chunk) / (2 * width) * (2 * width);
          const Id leftCount = Min(width, count - start);
          const Id rightCount = Min(width, count - start - leftCount);
          const T* left = from + start;
          const T* right = left + leftCount;
          const auto takenFromLeft = [&](Id written) {
            const Id least = Max(written - rightCount, Id{0});
            return least + vizlet::detail::PartitionPoint(Min(written, leftCount) - least, [&](Id i) {
                     return !less(right[written - least - i - 1], left[least + i]);
                   });
          };
          const Id begin = chunks.Begin(chunk) - start;
          const Id end = chunks.End(chunk) - start;
          const Id leftBegin = takenFromLeft(begin);
          const Id leftEnd = takenFromLeft(end);
          std::merge(left + leftBegin, left + leftEnd, right + (begin - leftBegin), right + (end - leftEnd),
                     to + start + begin, less);
        },
        device);
    std::swap(values, merged);
    from = to;
  }
  return values;
}

}  // namespace vizlet::cont::detail
