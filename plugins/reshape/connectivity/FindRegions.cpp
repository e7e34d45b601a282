// Each cell joins its points into one set, on all threads at once, and the sets that are left are the
// regions. Their sizes, their lowest corners and their points on the seams with other ranks are for
// `RankRegions`.
#include <vizlet/vizlet.h>

#include "DisjointSets.h"
#include "connectivity/Regions.h"

namespace vizlet::reshape {
namespace {

using cont::ArrayHandle;

/// Also gives a point of each cell that joins any.
struct JoinPoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, WholeArrayIn joins, AtomicArrayInOut parents,
                                FieldOut point);

  VIZLET_EXEC void operator()(Id cell, const exec::CellParts& parts, const auto& joins,
                              const Parents& parents, Id& point) const {
    const exec::PointList points = parts.GetCell(cell).Points;
    point = (joins.GetNumberOfValues() == 0 || joins.Get(cell)) && points.Count > 0 ? points[0] : -1;
    for (IdComponent i = 1; point >= 0 && i < points.Count; ++i) JoinSets(parents, point, points[i]);
  }
};

/// Turns each cell's point into its region. Runs of one region are counted together, or threads would queue.
struct CountCells : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn batch, ExecObject parts, WholeArrayIn ofPoint, WholeArrayInOut ofCell,
                                AtomicArrayInOut counts);
  static constexpr Id BatchSize = 256;

  VIZLET_EXEC void operator()(Id batch, const exec::CellParts& parts, const auto& ofPoint, const auto& ofCell,
                              const auto& counts) const {
    Id current = 0;
    Id run = 0;
    for (Id cell = batch * BatchSize, end = Min(cell + BatchSize, ofCell.GetNumberOfValues()); cell < end;
         ++cell) {
      if (ofCell.Get(cell) < 0) continue;
      const Id region = ofPoint.Get(ofCell.Get(cell));
      ofCell.Set(cell, region);
      if (region != current && run > 0) counts.Add(current, run);
      run = (region == current ? run : 0) + (parts.IsVisible(cell) ? 1 : 0);
      current = region;
    }
    if (run > 0) counts.Add(current, run);
  }
};

VIZLET_EXEC Vec3f_64 Comparable(const Vec3f_64& point) {
  return IsFinite(ReduceSum(point)) ? point + Vec3f_64(0) : Vec3f_64(Infinity64());
}

struct FindCorners : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn region, WholeArrayIn points, AtomicArrayInOut corners);
  using ExecutionSignature = void(InputIndex, _1, _2, _3);

  VIZLET_EXEC void operator()(Id point, Id region, const auto& points, const auto& corners) const {
    const Vec3f_64 own = Comparable(points.Get(point));
    for (Id corner = corners.Get(region); own < Comparable(points.Get(corner));) {
      if (corners.CompareExchange(region, &corner, point)) return;
    }
  }
};

struct Describe : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn count, FieldIn corner, FieldOut region);

  Id Block;

  VIZLET_EXEC void operator()(Id count, const Vec3f_64& corner, Region& region) const {
    region = {Block, count, Comparable(corner)};
  }
};

/// Where two ranks' cells meet, each has the other's as a ghost, so both list the point.
struct ListSeam : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn region, FieldIn isOwned, ExecObject parts, WholeArrayIn globalIds,
                                EmitOut seam);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5);

  VIZLET_EXEC void operator()(Id cell, Id region, UInt8 isOwned, const exec::CellParts& parts,
                              const auto& globalIds, auto& seam) const {
    if (isOwned != 0 || region < 0) return;
    const exec::PointList points = parts.GetCell(cell).Points;
    seam(points.Count, [&](IdComponent i) { return SeamPoint{globalIds.Get(points[i]), region}; });
  }
};

}  // namespace

BlockRegions FindRegions(const cont::DataSet& block, Id number) {
  using Association = cont::Field::Association;
  BlockRegions found;
  const Id cells = block.GetNumberOfCells();
  if (cells == 0) return found;
  const cont::Invoker invoke;
  const std::optional<cont::Welded> welded = block.HasJumps() ? cont::Weld(block) : std::nullopt;
  const cont::CellParts parts(welded ? welded->Mesh : block);
  const ArrayHandle<Id> parents = MakeSets(block.GetNumberOfPoints());
  // A duplicate ghost cell joins its points, though it is not counted.
  invoke(JoinPoints{}, cont::ArrayHandleIndex(cells), parts,
         cont::FindVisibleCells(block, cont::GhostCellBits & ~1), parents, found.OfCell);
  const ArrayHandle<Id> ofPoint = FindRoots(parents);
  const ArrayHandle<Id> corners = cont::NumberUsedPoints(std::vector{ofPoint}, block.GetNumberOfPoints());

  ArrayHandle<Id> counts;
  counts.AllocateAndFill(corners.GetNumberOfValues(), 0);
  invoke(CountCells{}, cont::ArrayHandleIndex((cells - 1) / CountCells::BatchSize + 1), parts, ofPoint,
         found.OfCell, counts);
  const auto points = block.GetCoordinateSystem().GetPoints();
  invoke(FindCorners{}, ofPoint, points, corners);
  invoke(Describe{{}, number}, counts, cont::make_ArrayHandlePermutation(corners, points), found.Regions);
  invoke(ListSeam{}, found.OfCell, comm::GetOwned(block, Association::Cells), parts,
         comm::GetGlobalIds(block, Association::Points), found.Seam);
  return found;
}

}  // namespace vizlet::reshape
