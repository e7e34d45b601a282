#include <vizlet/cont/UsedPoints.h>

#include <algorithm>

#include <vizlet/cont/array/detail/ListWhere.h>
#include <vizlet/cont/detail/GpuMeshes.h>

namespace vizlet::cont {
namespace {

/// A byte for each point, and zeros to the end of a word that lies past the last point. Only new marks are
/// written, or threads would fight over their memory; they are listed first, which needs no branch.
template <std::signed_integral Index>
ArrayHandle<UInt8> MarkUsed(const std::vector<ArrayHandle<Index>>& lists, Id pointCount) {
  ArrayHandle<UInt8> markArray;
  markArray.AllocateAndFill((pointCount / 64 + 1) * 64, 0);
  UInt8* marks = markArray.WriteSpan().data();
  marks[pointCount] = 1;
  for (const ArrayHandle<Index>& list : lists) {
    ForEachRange(list.GetNumberOfValues(), [&, all = list.ReadSpan().data()](Id begin, Id end) {
      constexpr Id batch = 256;
      const auto outside = static_cast<UInt64>(pointCount);
      const Index* entries = all;
      UInt8* own = marks;
      for (Id first = begin; first < end; first += batch) {
        UInt64 fresh[batch];
        Id count = 0;
#pragma GCC unroll 4
        for (Id i = first, last = std::min(first + batch, end); i < last; ++i) {
          const UInt64 point = fresh[count] = std::min(static_cast<UInt64>(entries[i]), outside);
          count += 1 - __atomic_load_n(own + point, __ATOMIC_RELAXED);
        }
        for (Id i = 0; i < count; ++i) __atomic_store_n(own + fresh[i], 1, __ATOMIC_RELAXED);
      }
    });
  }
  marks[pointCount] = 0;
  return markArray;
}

template <std::signed_integral Index>
ArrayHandle<Id> NumberUsed(const std::vector<ArrayHandle<Index>>& lists, Id pointCount) {
  const UsedPoints used(lists, pointCount);
  if (used.GetOldNumbers().GetNumberOfValues() == pointCount) return used.GetOldNumbers();
  if (auto* gpu = detail::FindGpuMeshes()) {
    for (const ArrayHandle<Index>& list : lists) gpu->Renumber(detail::AsStored(list), used);
    return used.GetOldNumbers();
  }
  Token token;
  const exec::UsedPoints numbers = used.PrepareForExecution(DeviceAdapterTagSerial{}, token);
  for (const ArrayHandle<Index>& list : lists) {
    ForEachRange(list.GetNumberOfValues(), [numbers, all = list.WriteSpan().data()](Id begin, Id end) {
      RunVectorized([=] {
        const exec::UsedPoints own = numbers;
        for (Index& point : std::span(all + begin, all + end))
          point = static_cast<Index>(own.GetNumber(point));
      });
    });
  }
  return used.GetOldNumbers();
}

}  // namespace

UsedPoints::UsedPoints(const std::vector<ArrayHandle<Int32>>& lists, Id pointCount) {
  Find(lists, pointCount);
}

UsedPoints::UsedPoints(const std::vector<ArrayHandle<Int64>>& lists, Id pointCount) {
  Find(lists, pointCount);
}

template <std::signed_integral Index>
void UsedPoints::Find(const std::vector<ArrayHandle<Index>>& lists, Id pointCount) {
  if (auto* gpu = detail::FindGpuMeshes()) {
    std::vector<detail::StoredIndices> stored(lists.size());
    std::ranges::transform(lists, stored.begin(), detail::AsStored<Index>);
    old_ = gpu->FindUsedPoints(stored, pointCount, words_);
    return;
  }
  const ArrayHandle<UInt8> marks = MarkUsed(lists, pointCount);
  const Chunks chunks(marks.GetNumberOfValues() / 64, 1024);
  words_.Allocate(chunks.Count);
  exec::UsedPoints::Word* words = words_.WriteSpan().data();
  std::vector<Id> starts(static_cast<std::size_t>(chunks.GetNumberOfChunks()));
  ForEachTask(chunks.GetNumberOfChunks(),
              [&, mark = marks.ReadSpan().data(), start = starts.data()](Id chunk) {
                RunVectorized([&] {
                  Id found = 0;
                  for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word) {
                    words[word] = {detail::PackBits(mark + 64 * word), found};
                    found += std::popcount(words[word].Bits);
                  }
                  start[chunk] = found;
                });
              });
  old_.Allocate(CountsToOffsets(starts));
  ForEachTask(chunks.GetNumberOfChunks(),
              [&, old = old_.WriteSpan().data(), start = starts.data()](Id chunk) {
                for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word) {
                  Id next = words[word].Before += start[chunk];
                  for (UInt64 bits = words[word].Bits; bits != 0; bits &= bits - 1)
                    old[next++] = 64 * word + std::countr_zero(bits);
                }
              });
}

ArrayHandle<Id> NumberUsedPoints(const std::vector<ArrayHandle<Int32>>& lists, Id pointCount) {
  return NumberUsed(lists, pointCount);
}

ArrayHandle<Id> NumberUsedPoints(const std::vector<ArrayHandle<Int64>>& lists, Id pointCount) {
  return NumberUsed(lists, pointCount);
}

}  // namespace vizlet::cont
