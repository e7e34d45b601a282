#include <algorithm>
#include <bit>

#include <vizlet/comm/Ranks.h>
#include <vizlet/core/CellTypes.h>

#include "clip/Steps.h"
#include "common/Limits.h"

namespace vizlet::cut {
namespace clip {
namespace {

struct FindSide : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn values, FieldOut sides);

  Float64 Level;

  VIZLET_EXEC void operator()(Float64 value, UInt8& side) const {
    const int known = (value < Level) * Below + (value == Level) * Tied + (value > Level) * Above;
    side = static_cast<UInt8>(known + (known == 0) * Unknown);
  }
};

bool IsCut(UInt8 sides) { return (sides & ~Tied) == (Below | Above); }

bool StaysWhole(UInt8 sides, Keep keep) {
  if (sides == Tied) return keep != Keep::Below;
  if ((sides & ~Tied) == Above) return keep == Keep::Above || keep == Keep::Both;
  return (sides & ~Tied) == Below && keep != Keep::Above;
}

/// A bit for the dimension of each kind of cell.
UInt32 FindDimensions(const cont::DataSet& mesh) {
  UInt32 dimensions = 0;
  for (const cont::ShapeCount& count : mesh.GetCellSet().GetShapeCounts())
    dimensions |= 1U << GetCellTypeInfo(count.Shape).Dimension;
  return dimensions;
}

cont::DataSet ClipOnce(const cont::DataSet& mesh, const Cut& cut, CurvedCut& curves) {
  const cont::UnknownArrayHandle values = cut.Measure(mesh);
  const Task task{mesh,
                  cont::ArrayHandleAnyNumbers(values),
                  RoundLike(values.GetComponentType(), cut.Level),
                  cut.Kept,
                  {},
                  std::ranges::any_of(mesh.GetFields(), &cont::Field::IsCellField),
                  !curves.HasCurves()};
  CheckPointCount(mesh.GetNumberOfPoints());
  cont::Invoker{}(FindSide{{}, task.Level}, task.Values, task.Sides);
  const ArrayHandle<UInt8> ofCells = cont::UnitePointBits(mesh.GetCellSet(), task.Sides);
  if (std::popcount(FindDimensions(mesh)) > 1) AssignBoundaryCells(mesh, ofCells);
  ClearHiddenCells(mesh, ofCells);
  const ArrayHandle<Id> whole =
      cont::ListIf(ofCells, [keep = cut.Kept](UInt8 sides) { return StaysWhole(sides, keep); });
  ArrayHandle<Id> crossed = cont::ListIf(ofCells, IsCut);
  if (crossed.GetNumberOfValues() == 0) {
    const cont::Subset kept = cont::ExtractCells(mesh, whole);
    curves.Follow(kept.PointSources, {});
    return kept.Data;
  }
  ofCells.ReleaseResources();
  const Pieces byTable = task.UsesTables ? ClipByTable(task, std::exchange(crossed, {}), crossed) : Pieces();
  cont::NewPoints points;
  cont::DataSet output = Assemble(
      task, whole, byTable, ClipByParts(task, crossed, byTable.Edges.GetNumberOfValues()), cut.Field, points);
  curves.Follow(points.Kept, curves.Place({{cut.Measure, task.Level, points.OnEdges}},
                                          points.Kept.GetNumberOfValues(), cut.Field, output));
  return output;
}

}  // namespace

void CheckPointCount(Id count) {
  if (!cont::FitsNarrowIndices(count))
    throw cont::ErrorBadValue(
        "the mesh has 2^31 points or more, with the new ones; clip a sub-grid or blocks of it");
}

}  // namespace clip

cont::DataSet ClipMesh(const cont::DataSet& leaf, const cont::DataSet& mesh, const std::vector<Cut>& cuts) {
  std::vector<Levels> levels;
  levels.reserve(cuts.size());
  for (const Cut& cut : cuts) levels.push_back({cut.Measure, {cut.Level}});
  CurvedCut curves(leaf, mesh, levels, std::identity{});
  cont::DataSet output = curves.GetMeshWithOldTypes(mesh);
  for (const Cut& cut : cuts) output = clip::ClipOnce(output, cut, curves);
  if (curves.HasCurves()) output = WithStorablePyramids(output);
  return clip::HasWedges(mesh) ? clip::WithUprightWedges(output) : output;
}

Id CountClipLayers(const cont::DataTree& input, const plugin::Arguments& arguments) {
  UInt32 dimensions = 0;
  for (const cont::DataSet& leaf : input.GetLeaves()) dimensions |= clip::FindDimensions(leaf);
  const bool isMixed = std::popcount(comm::AllReduce(dimensions, std::bit_or<>{})) > 1;
  return std::max<Id>(CountCurvedLayers(input, arguments), isMixed ? 1 : 0);
}

}  // namespace vizlet::cut
