#include <vizlet/cont/data/detail/Links.h>

#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/data/PointShares.h>

namespace vizlet::cont::detail {
namespace {

/// Calls `visit(cell, point, counters)` for each point of each cell, and for each point in the order of its
/// cells. `counters` are those of the calling task's share.
template <typename Connectivity, std::invocable<Id, Id, exec::ShareOf<Id>> Visit>
void ForEachUse(const PointShares& shares, const Connectivity& cells, Id* counters, const Visit& visit) {
  Token token;
  const exec::PointShares parts = shares.PrepareForExecution(DeviceAdapterTagSerial{}, token);
  shares.RepeatUntilVisited([&](const ArrayHandle<Id>& cursors) {
    ForEachTask(shares.GetNumberOfShares(), [&, cursor = cursors.WriteSpan().data()](Id share) {
      exec::ShareOf<Id>::Spares spares{};
      const exec::ShareOf<Id> own(parts, share, counters, spares);
      parts.VisitSomeWords(share, cursor[share], [&parts, cells, visit, own](Id word, UInt64 bits) {
        parts.VisitCellsAhead(word, bits, own, [&](Id cell) {
          auto points = cells.GetIndices(cell);
          for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i) visit(cell, points[i], own);
        });
      });
    });
  });
}

template <std::signed_integral Index, typename Connectivity>
Links Build(const Connectivity& cells, Id pointCount) {
  const PointShares shares(cells, pointCount);
  // `ends[p]` counts p's cells, then is where they start, and after filling is where they end.
  ArrayHandle<Id> offsets;
  offsets.AllocateAndFill(pointCount + 1, 0);
  Id* ends = offsets.WriteSpan().data() + 1;
  ForEachUse(shares, cells, ends, [](Id, Id point, const exec::ShareOf<Id>& counts) { ++counts[point]; });
  const auto linked = AllocateArrayHandle<Index>(CountsToOffsets(offsets.WriteSpan().subspan(1)));
  ForEachUse(shares, cells, ends,
             [links = linked.WriteSpan().data()](Id cell, Id point, const exec::ShareOf<Id>& next) {
               if (next.Has(point)) links[next[point]++] = static_cast<Index>(cell);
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
