#include <vizlet/cont/detail/BuildCellRuns.h>

#include <algorithm>

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/array/detail/Sort.h>
#include <vizlet/exec/detail/FitCell.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::cont::detail {
namespace {

using exec::detail::BinBox;
using exec::detail::CellRuns;

constexpr Id LongestRun = 16;
/// How many times the volume of its cells' boxes the box of a run may have.
constexpr Float64 MostSpread = 2.5;
constexpr Id SlotsPerTask = 1024;
constexpr BinBox NoBox{Vec3f_32(Infinity32()), Vec3f_32(NegativeInfinity32())};

struct ListLinks : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, EmitOut cells, EmitOut links);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& cells, auto& links) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    const IdComponent size = exec::detail::GetLinkSize(cell.Shape);
    const Id count = size > 0 ? Max(cell.Points.Count - size + 1, 1) : 1;
    cells(count, [&](Id) { return index; });
    links(count, [](Id link) { return link; });
  }
};

/// A curved cell is the linear one over its corners, plus each other node's shift from there times its
/// weight. In a quadratic cell those weights' sizes add up to 3 at most. A higher degree has nodes that are
/// closer together, between which a sound cell strays less.
struct FindBulge : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, ExecObject curved, FieldOut);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              Vec3f_64& bulge) const {
    bulge = Vec3f_64(0);
    if (!curved.IsCurved(index)) return;
    const exec::CurvedCell cell = curved.GetCell(parts, index);
    const Vec3f_64 origin = cell.GetOrigin();
    const auto offset = [&](IdComponent node) { return parts.Points.Get(cell.Points[node]) - origin; };
    const IdComponent corners = cell.Basis.GetNumberOfCorners();
    for (IdComponent node = corners; node < cell.Basis.NodeCount; ++node) {
      Vec3f_64 shift = offset(node);
      for (IdComponent corner = 1; corner < corners; ++corner)
        shift -= offset(corner) * cell.Basis.GetLinearWeight(corner, cell.Basis.GetNodePlace(node));
      if (IsFinite(ReduceSum(shift))) bulge = Max(bulge, Abs(shift) * 3);
    }
  }
};

struct FindBoxes : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn slot, ExecObject parts, WholeArrayIn cells, WholeArrayIn links,
                                WholeArrayIn bulges, FieldOut);

  CellRuns Units;
  exec::detail::Leeway Leeway;
  IdComponent LeastDimension;
  Id CellCount;

  VIZLET_EXEC void operator()(Id slot, const exec::CellParts& parts, const auto& cells, const auto& links,
                              const auto& bulges, BinBox& box) const {
    const bool hasLinks = links.GetNumberOfValues() > 0;
    // Where cells come in no order, waiting for their points would be most of the time.
    if (constexpr Id ahead = 6; !hasLinks && slot + ahead < CellCount && parts.Points.Points != nullptr) {
      const Id bytes = parts.Points.Kind == exec::detail::AnyPoints::Layout::Single ? 12 : 24;
      const exec::PointList ids = parts.GetCell(slot + ahead).Points;
      for (IdComponent i = 0; i < ids.Count; ++i)
        __builtin_prefetch(static_cast<const char*>(parts.Points.Points) + ids[i] * bytes);
    }
    const exec::CellParts::Cell cell = parts.GetCell(hasLinks ? cells.Get(slot) : slot);
    const exec::PointList points = exec::detail::GetLinkPoints(cell, hasLinks ? links.Get(slot) : 0);
    const Bounds bounds = exec::detail::BoundsOf(parts.Points, points);
    box = NoBox;
    if (!bounds.IsNonEmpty() || cell.GetDimension() < LeastDimension || !parts.IsVisible(cell.Index)) return;
    const Float64 size = exec::detail::GetDiagonal(bounds);
    Vec3f_64 margin(Leeway.Around(cell.GetDimension(), size));
    if (bulges.GetNumberOfValues() > 0) {
      margin += bulges.Get(cell.Index) + Vec3f_64(cell.GetDimension() == 2 ? Leeway.Lift * size : 0);
    } else if (Leeway.Lift > 0 && cell.GetDimension() == 2) {
      const Vec3f_64 area =
          exec::detail::AreaOf(parts.Points, cell.Layout.Facets.Count > 0 ? parts.GetFacet(cell, 0) : points);
      if (Dot(area, area) > 0) margin += Abs(Normal(area)) * (Leeway.Lift * size);
    }
    box = {Units.ToBoxUnits(bounds.MinCorner() - margin), Units.ToBoxUnits(bounds.MaxCorner() + margin)};
  }
};

struct FormRuns : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn task, WholeArrayIn boxes, EmitOut starts, EmitOut runBoxes);

  VIZLET_EXEC void operator()(Id task, const auto& boxes, auto& starts, auto& runBoxes) const {
    const Id end = Min((task + 1) * SlotsPerTask, boxes.GetNumberOfValues());
    for (Id slot = task * SlotsPerTask; slot < end;) {
      starts(slot);
      const Id last = Min(slot + LongestRun, end);
      BinBox run = boxes.Get(slot++);
      for (Float64 filled = GetVolume(run); slot < last; ++slot) {
        const BinBox box = boxes.Get(slot);
        const BinBox both{Min(run.Low, box.Low), Max(run.High, box.High)};
        filled += GetVolume(box);
        if (GetVolume(both) > MostSpread * filled) break;
        run = both;
      }
      runBoxes(run);
    }
  }

  /// Rounding may have left a flat box with no thickness at all.
  VIZLET_EXEC static Float64 GetVolume(const BinBox& box) {
    return box.Low[0] <= box.High[0] ? ReduceProduct(Vec3f_64(box.High - box.Low) + Vec3f_64(1e-7)) : 0;
  }
};

struct FindCurveKeys : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  VIZLET_EXEC void operator()(const BinBox& box, UInt32& key) const { key = FindCurveKey(box); }
};

void SortAlongCurve(CellRunArrays& runs) {
  const DeviceAdapterTagAny device;
  ArrayHandle<UInt32> keys;
  Invoker{}(FindCurveKeys{}, runs.Boxes, keys);
  const ArrayHandle<Id> order = SortAlgorithms::SortedOrder(device, keys);
  const bool hasLinks = runs.Links.GetNumberOfValues() > 0;
  runs.Boxes = SortAlgorithms::Gather(device, order, runs.Boxes);
  runs.Cells = hasLinks ? SortAlgorithms::Gather(device, order, runs.Cells) : order;
  if (hasLinks) runs.Links = SortAlgorithms::Gather(device, order, runs.Links);
  runs.Layout.IsInOrder = false;
}

}  // namespace

exec::detail::CellRuns CellRunArrays::Prepare(DeviceAdapterId device, Token& token) const {
  CellRuns runs = Layout;
  runs.Boxes = Boxes.PrepareForInput(device, token);
  runs.Cells = Cells.PrepareForInput(device, token);
  runs.Links = Links.PrepareForInput(device, token);
  runs.RunStarts = RunStarts.PrepareForInput(device, token);
  runs.Bins = Bins.Prepare(device, token);
  return runs;
}

ArrayHandle<Vec3f_64> FindBulges(const DataSet& mesh, const CellParts& parts, const CurvedCells& curved) {
  ArrayHandle<Vec3f_64> bulges;
  if (HasCurvedCells(mesh))
    Invoker{}(FindBulge{}, ArrayHandleIndex(mesh.GetNumberOfCells()), parts, curved, bulges);
  return bulges;
}

CellRunArrays BuildCellRuns(const CellSet& cells, const CellParts& parts, const ArrayHandle<Vec3f_64>& bulges,
                            const Bounds& bounds, const exec::detail::Leeway& leeway,
                            IdComponent leastDimension) {
  const Invoker invoke;
  CellRunArrays runs;
  const Float64 longest = std::max({bounds.X.Length(), bounds.Y.Length(), bounds.Z.Length()});
  runs.Layout.Origin = bounds.MinCorner();
  runs.Layout.Scale = longest > 0 ? 1 / longest : 1;

  Id slots = cells.GetNumberOfCells();
  const auto isChain = [](const ShapeCount& found) { return exec::detail::GetLinkSize(found.Shape) > 0; };
  if (std::ranges::any_of(cells.GetShapeCounts(), isChain)) {
    invoke(ListLinks{}, ArrayHandleIndex(slots), parts, runs.Cells, runs.Links);
    slots = runs.Links.GetNumberOfValues();
  }
  invoke(FindBoxes{{}, runs.Layout, leeway, leastDimension, slots}, ArrayHandleIndex(slots), parts,
         runs.Cells, runs.Links, bulges, runs.Boxes);

  const ArrayHandleIndex tasks((slots + SlotsPerTask - 1) / SlotsPerTask);
  ArrayHandle<BinBox> runBoxes;
  invoke(FormRuns{}, tasks, runs.Boxes, runs.RunStarts, runBoxes);
  if (runBoxes.GetNumberOfValues() > Max(slots / 3, SlotsPerTask)) {
    SortAlongCurve(runs);
    invoke(FormRuns{}, tasks, runs.Boxes, runs.RunStarts, runBoxes);
  }
  const Bounds inUnits(Vec3f_32(0), runs.Layout.ToBoxUnits(bounds.MaxCorner()));
  runs.Bins = BuildCellBins(
      runBoxes.GetNumberOfValues(), inUnits,
      [boxes = runBoxes.ReadSpan().data()](Id run) { return Bounds(boxes[run].Low, boxes[run].High); });
  return runs;
}

}  // namespace vizlet::cont::detail
