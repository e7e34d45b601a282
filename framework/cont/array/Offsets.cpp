#include <vizlet/cont/array/Offsets.h>

#include <numeric>

namespace vizlet::cont {

Id CountsToOffsets(std::span<Id> counts, DeviceAdapterId device) {
  const Chunks chunks(std::ssize(counts), 8192);
  std::vector<Id> starts(static_cast<std::size_t>(chunks.GetNumberOfChunks()) + 1);
  Id* values = counts.data();
  Id* start = starts.data();
  ForEachTask(
      chunks.GetNumberOfChunks(),
      [&](Id chunk) {
        start[chunk + 1] = std::reduce(values + chunks.Begin(chunk), values + chunks.End(chunk));
      },
      device);
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  ForEachTask(
      chunks.GetNumberOfChunks(),
      [&](Id chunk) {
        Id sum = start[chunk];
        for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i)
          sum += std::exchange(values[i], sum);
      },
      device);
  return starts.back();
}

}  // namespace vizlet::cont
