#include <bit>

#include "clip/Steps.h"
#include "common/Limits.h"
#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace clip {
namespace {

template <std::floating_point T>
struct FindSide : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn values, FieldOut sides);
  static constexpr bool HasVectorVariants = true;

  T Level;

  VIZLET_EXEC void operator()(T value, UInt8& side) const {
    const int known = (value < Level) * Below + (value == Level) * Tied + (value > Level) * Above;
    side = static_cast<UInt8>(known + (known == 0) * Unknown);
  }
};

/// Floats are read in their own type, which is vectorized.
ArrayHandle<UInt8> FindSides(const cont::UnknownArrayHandle& values, Float64 level) {
  const cont::Invoker invoke;
  ArrayHandle<UInt8> sides;
  if (values.GetComponentType() == cont::ScalarType::Float64) {
    invoke(FindSide<Float64>{{}, level}, values.GetComponents<Float64>(), sides);
  } else if (values.GetComponentType() == cont::ScalarType::Float32 && static_cast<Float32>(level) == level) {
    invoke(FindSide<Float32>{{}, static_cast<Float32>(level)}, values.GetComponents<Float32>(), sides);
  } else {
    invoke(FindSide<Float64>{{}, level}, cont::ArrayHandleAnyNumbers(values), sides);
  }
  return sides;
}

struct FindCrossing : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn edges, WholeArrayIn values, FieldOut crossings);
  using ExecutionSignature = void(InputIndex, WholeArray<_1>, _2, _3);

  Float64 Level;

  VIZLET_EXEC void operator()(Id index, const auto& edges, const auto& values,
                              cont::EdgePoint& crossing) const {
    const cont::EdgeKey later = LookAhead(edges, index, 32);
    PrefetchPoints(Id2(later.From, later.To), values);
    const cont::EdgeKey edge = edges.Get(index);
    crossing = {edge.From, edge.To, CrossingWeight(values.Get(edge.From), values.Get(edge.To), Level)};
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

/// The clipped field on the cut is the level, with no rounding from interpolation.
void SetLevel(const std::string& name, Float64 level, Id first, Id count, cont::DataSet& output) {
  cont::Field field = output.GetPointField(name);
  const auto set = [&]<typename T>(T value) {
    const ArrayHandle<T> values = field.GetData().GetComponents<T>();
    // Memory that no field holds any more is written in place.
    output.AddField(field = field.WithData(ArrayHandle<T>()));
    values.Fill(value, first, first + count);
    output.AddField(field.WithData(values));
  };
  if (field.HoldsLabels() || !cont::IsFloatingPoint(field.GetComponentType())) return;
  field.GetComponentType() == cont::ScalarType::Float32 ? set(static_cast<Float32>(level)) : set(level);
}

cont::DataSet ClipOnce(const cont::DataSet& mesh, const Cut& cut, CurvedCut& curves) {
  const cont::UnknownArrayHandle values = cut.Measure(mesh);
  const Float64 level = cont::RoundLike(values.GetComponentType(), cut.Level);
  const Task task{mesh, cont::ArrayHandleAnyNumbers(values), level, cut.Kept, FindSides(values, level)};
  const ArrayHandle<UInt8> ofCells = cont::UnitePointBits(mesh.GetCellSet(), task.Sides);
  if (std::popcount(FindDimensions(mesh)) > 1) AssignBoundaryCells(mesh, ofCells);
  ClearHiddenCells(mesh, ofCells);
  ArrayHandle<Id> whole =
      cont::ListIf(ofCells, [keep = cut.Kept](UInt8 sides) { return StaysWhole(sides, keep); });
  ArrayHandle<Id> crossed = cont::ListIf(ofCells, IsCut);
  if (crossed.GetNumberOfValues() == 0) {
    const cont::Subset kept = cont::ExtractCells(mesh, whole);
    curves.Follow(kept.PointSources, {});
    return kept.Data;
  }
  ofCells.ReleaseResources();
  const auto weigh = [&](const ArrayHandle<cont::EdgeKey>& edges) {
    ArrayHandle<cont::EdgePoint> crossings;
    cont::Invoker{}(FindCrossing{{}, task.Level}, edges, task.Values, crossings);
    return crossings;
  };
  const cont::NewMesh result(mesh, {.WeighCrossings = weigh, .IsTrusted = true});
  result.KeepCells(std::exchange(whole, {}));
  // Tables put points inside some cells, which would not follow the points that are moved onto curved ones.
  if (!curves.HasCurves()) crossed = ClipByTable(task, crossed, result);
  ClipByParts(task, crossed, result);
  cont::NewPoints points;
  cont::DataSet output = result.Finish(points);
  const Id first = points.Kept.GetNumberOfValues();
  if (!cut.Field.empty()) SetLevel(cut.Field, task.Level, first, points.OnEdges.GetNumberOfValues(), output);
  curves.Follow(points.Kept,
                curves.Place({{cut.Measure, task.Level, points.OnEdges}}, first, cut.Field, output));
  return output;
}

bool IsWedge(UInt8 shape) { return CellShapeOfCorners(shape) == CELL_SHAPE_WEDGE; }

struct ListMirroredWedges : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn wedges, WholeCellSetIn<> cells, WholeArrayIn places,
                                EmitOut mirrored);
  using ExecutionSignature = void(InputIndex, WholeArray<_1>, _2, _3, _4);

  VIZLET_EXEC void operator()(Id index, const auto& wedges, const auto& cells, const auto& places,
                              auto& mirrored) const {
    cells.Prefetch(LookAhead(wedges, index, 32));
    PrefetchPoints(cells.GetIndices(LookAhead(wedges, index, 6)), places);
    auto ids = cells.GetIndices(wedges.Get(index));
    Vec<Vec3f_64, 6> corners;
    VIZLET_UNROLL
    for (IdComponent i = 0; i < 6; ++i) corners[i] = places.Get(ids[i]);
    const auto edge = [&](IdComponent from, IdComponent to) { return corners[to] - corners[from]; };
    if (TripleProduct(edge(0, 1) + edge(3, 4), edge(0, 2) + edge(3, 5),
                      edge(0, 3) + edge(1, 4) + edge(2, 5)) < 0)
      mirrored(wedges.Get(index));
  }
};

/// Whether the mesh has wedges, linear or curved.
bool HasWedges(const cont::DataSet& mesh) {
  return std::ranges::any_of(mesh.GetCellSet().GetShapeCounts(), IsWedge, &cont::ShapeCount::Shape);
}

/// Programs disagree on which way a wedge is wound. A clip makes them as VTK now does, with the base running
/// anticlockwise as seen from the top, so it turns the wedges that it passes on to match.
cont::DataSet WithUprightWedges(cont::DataSet mesh) {
  ArrayHandle<Id> mirrored;
  cont::Invoker{}(ListMirroredWedges{}, cont::ListIf(mesh.GetCellSet().GetShapes(), IsWedge),
                  mesh.GetCellSet().ResetCellSetList<cont::CellSetListUnstructured>(),
                  mesh.GetCoordinateSystem().GetPoints(), mirrored);
  if (mirrored.GetNumberOfValues() > 0) mesh.SetCellSet(cont::ReverseSolids(mesh, mirrored));
  return mesh;
}

}  // namespace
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
