#include <vizlet/cont/detail/Links.h>

#include <algorithm>
#include <atomic>

#include <vizlet/cont/Offsets.h>

namespace vizlet::cont::detail {
namespace {

template <typename Connectivity, std::invocable<Id, Id> Visit>
void ForEachUse(const Connectivity& cells, const Visit& visit) {
  ForEachRange(cells.GetNumberOfElements(), [&](Id begin, Id end) {
    for (Id cell = begin; cell < end; ++cell) {
      const auto points = cells.GetIndices(cell);
      for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i) visit(cell, points[i]);
    }
  });
}

Id Increment(Id& counter) { return std::atomic_ref(counter).fetch_add(1, std::memory_order_relaxed); }

template <std::signed_integral Index, typename Connectivity>
Links Build(const Connectivity& cells, Id pointCount) {
  // `ends[p]` counts p's cells, then is where they start, and after filling is where they end.
  ArrayHandle<Id> offsets;
  offsets.AllocateAndFill(pointCount + 1, 0);
  Id* ends = offsets.WriteSpan().data() + 1;
  ForEachUse(cells, [&](Id, Id point) { Increment(ends[point]); });
  const auto linked = AllocateArrayHandle<Index>(CountsToOffsets(offsets.WriteSpan().subspan(1)));
  Index* links = linked.WriteSpan().data();
  ForEachUse(cells, [&](Id cell, Id point) { links[Increment(ends[point])] = static_cast<Index>(cell); });
  ForEachRange(pointCount, [&](Id begin, Id end) {
    for (Id point = begin; point < end; ++point) std::sort(links + ends[point - 1], links + ends[point]);
  });
  return {offsets, linked};
}

}  // namespace

Links BuildLinks(const exec::ConnectivitySingleType& cells, Id pointCount) {
  return FitsNarrowIndices(cells.GetNumberOfElements()) ? Build<Int32>(cells, pointCount)
                                                        : Build<Int64>(cells, pointCount);
}

Links BuildLinks(const exec::ConnectivityExplicit& cells, Id pointCount) {
  return FitsNarrowIndices(cells.GetNumberOfElements()) ? Build<Int32>(cells, pointCount)
                                                        : Build<Int64>(cells, pointCount);
}

}  // namespace vizlet::cont::detail
