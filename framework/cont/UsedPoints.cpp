#include <vizlet/cont/UsedPoints.h>

#include <algorithm>

#include <vizlet/cont/array/detail/ListWhere.h>
#include <vizlet/cont/array/detail/ReadAhead.h>
#include <vizlet/cont/array/detail/Scattered.h>
#include <vizlet/cont/detail/GpuMeshes.h>

namespace vizlet::cont {
namespace {

/// Marks the points that `count` entries name, and `spare` for any beyond it.
template <std::signed_integral Index>
void MarkAll(const Index* entries, Id count, UInt64 spare, UInt8* marks) {
  detail::ReadAhead(entries, count, [=](Id i) {
    __atomic_store_n(marks + std::min(static_cast<UInt64>(entries[i]), spare), 1, __ATOMIC_RELAXED);
  });
}

/// Writes only the marks that are new, since threads that write all over would fight for the memory. They are
/// listed first, which needs no branch. The mark at `outside` is set.
template <std::signed_integral Index>
void MarkFresh(const Index* entries, Id count, UInt64 outside, UInt8* marks) {
  constexpr Id batch = 256;
  for (Id first = 0; first < count; first += batch) {
    UInt64 fresh[batch];
    Id found = 0;
#pragma GCC unroll 4
    for (Id i = first, last = std::min(first + batch, count); i < last; ++i) {
      const UInt64 point = fresh[found] = std::min(static_cast<UInt64>(entries[i]), outside);
      found += 1 - __atomic_load_n(marks + point, __ATOMIC_RELAXED);
    }
    for (Id i = 0; i < found; ++i) __atomic_store_n(marks + fresh[i], 1, __ATOMIC_RELAXED);
  }
}

/// A byte for each point, and zeros to the end of a word that lies past the last point. Spare bytes follow,
/// in cache lines of their own.
template <std::signed_integral Index>
ArrayHandle<UInt8> MarkUsed(const std::vector<ArrayHandle<Index>>& lists, Id pointCount) {
  constexpr Id spares = 61;
  // All threads would be writing to the same ones.
  constexpr Id few = 131072;
  const Id words = pointCount / 64 + 1;
  ArrayHandle<UInt8> markArray;
  markArray.AllocateAndFill((words + spares) * 64, 0);
  UInt8* marks = markArray.WriteSpan().data();
  marks[pointCount] = 1;
  const auto outside = static_cast<UInt64>(pointCount);
  for (const ArrayHandle<Index>& list : lists) {
    const Chunks chunks(list.GetNumberOfValues(), 4096);
    ForEachTask(chunks.GetNumberOfChunks(), [&, all = list.ReadSpan().data()](Id chunk) {
      const Index* entries = all + chunks.Begin(chunk);
      const Id count = chunks.End(chunk) - chunks.Begin(chunk);
      if (pointCount < few || detail::AreScattered({entries, count, sizeof(Index) == 4}, 0))
        return MarkFresh(entries, count, outside, marks);
      MarkAll(entries, count, static_cast<UInt64>((words + chunk % spares) * 64), marks);
    });
  }
  std::fill(marks + pointCount, marks + words * 64, 0);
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
  if constexpr (std::same_as<Index, Int32>) {
    if (!lists.empty() && detail::IsWorthATable(lists.front().GetNumberOfValues(), pointCount)) {
      const ArrayHandle<Int32> table = detail::TabulateNumbers(used, pointCount, {});
      for (const ArrayHandle<Int32>& list : lists) {
        Int32* const points = list.WriteSpan().data();
        detail::LookUpNumbers(table, points, list.GetNumberOfValues(), points);
      }
      return used.GetOldNumbers();
    }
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
  const Chunks chunks(pointCount / 64 + 1, 1024);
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
  starts.push_back(old_.GetNumberOfValues());
  ForEachTask(
      chunks.GetNumberOfChunks(), [&, old = old_.WriteSpan().data(), start = starts.data()](Id chunk) {
        RunVectorized([&] {
          for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word) {
            words[word].Before += start[chunk];
            detail::ListBits(words[word].Bits, 64 * word, old + words[word].Before, old + start[chunk + 1]);
          }
        });
      });
}

ArrayHandle<Id> NumberUsedPoints(const std::vector<ArrayHandle<Int32>>& lists, Id pointCount) {
  return NumberUsed(lists, pointCount);
}

ArrayHandle<Id> NumberUsedPoints(const std::vector<ArrayHandle<Int64>>& lists, Id pointCount) {
  return NumberUsed(lists, pointCount);
}

}  // namespace vizlet::cont
