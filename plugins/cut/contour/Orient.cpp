// Which way a level set's triangles and lines face.
#include "common/Cells.h"
#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;

template <IdComponent Size>
ArrayHandle<Vec<Int32, Size>> Grouped(const Primitives& primitives) {
  return cont::make_ArrayHandleOver<Vec<Int32, Size>>(primitives.Connectivity.GetStorage().GetBuffer());
}

template <IdComponent Size>
struct SwapLastPoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut primitives);

  VIZLET_EXEC void operator()(Vec<Int32, Size>& points) const { Swap(points[Size - 2], points[Size - 1]); }
};

/// The unit normal, by its winding, of the face that a line was cut from.
struct FindFaceNormal : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn lines, FieldIn sources, WholeArrayIn linePoints,
                                WholeCellSetIn<> cells, WholeArrayIn meshPoints, FieldOut normals);
  using ExecutionSignature = _6(_1, _2, _3, _4, _5);

  VIZLET_EXEC Vec3f_64 operator()(const Vec2i_32& line, Id cell, const auto& linePoints, const auto& cells,
                                  const auto& meshPoints) const {
    const UInt8 shape = cells.GetCellShape(cell).Id;
    const auto ids = cells.GetIndices(cell);
    const auto at = [&](IdComponent i) -> Vec3f_64 {
      return meshPoints.Get(ids[shape == CELL_SHAPE_PIXEL ? i ^ (i >> 1) : i]);
    };
    const IdComponent count = ids.GetNumberOfComponents();
    const Vec3f_64 normal =
        shape == CELL_SHAPE_TRIANGLE_STRIP
            ? FindInStrip(count, at, (linePoints.Get(line[0]) + linePoints.Get(line[1])) / 2)
            : PolygonNormal(CellCornerCount(shape, count), at);
    return MagnitudeSquared(normal) > 0 ? Normal(normal) : normal;
  }

private:
  /// Seen from a point in a triangle, its sides span no more than its own area.
  template <std::invocable<IdComponent> Place>
  VIZLET_EXEC static Vec3f_64 FindInStrip(IdComponent count, const Place& at, const Vec3f_64& point) {
    Vec3f_64 found(0);
    Float64 least = Infinity64();
    for (IdComponent i = 2; i < count; ++i) {
      const Vec3f_64 normal = TriangleNormal(at(i - 2), at(i - 1), at(i));
      Float64 spanned = 0;
      for (IdComponent side = 0; side < 3; ++side)
        spanned += Magnitude(TriangleNormal(point, at(i - side), at(i - (side + 1) % 3)));
      if (!(spanned < least * Magnitude(normal))) continue;
      least = spanned / Magnitude(normal);
      found = i % 2 == 0 ? normal : -normal;
    }
    return found;
  }
};

struct FindLineNormal : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn lines, FieldIn faceNormals, WholeArrayIn points, FieldOut normals);
  using ExecutionSignature = _4(_1, _2, _3);

  VIZLET_EXEC Vec3f_32 operator()(const Vec2i_32& line, const Vec3f_64& face, const auto& points) const {
    const Vec3f_64 right = Cross(points.Get(line[1]) - points.Get(line[0]), face);
    return Vec3f_32(MagnitudeSquared(right) > 0 ? Normal(right) : right);
  }
};

VIZLET_EXEC bool FacesDownAnAxis(const Vec3f_64& normal) {
  return Min(normal[0], Min(normal[1], normal[2])) < -1 + 1e-9;
}

struct ListBackwardLines : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn faceNormals, EmitOut backward);

  VIZLET_EXEC void operator()(const Vec3f_64& face, auto& backward) const {
    if (FacesDownAnAxis(face)) backward(true);
  }
};

struct TurnBackwardLine : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn faceNormals, FieldInOut lines);

  VIZLET_EXEC void operator()(const Vec3f_64& face, Vec2i_32& line) const {
    if (FacesDownAnAxis(face)) Swap(line[0], line[1]);
  }
};

/// Whether all of the block lies in one plane along the axes. A rank's share may where the block does not.
bool IsFlatAlongAxes(const cont::DataSet& leaf) {
  const Bounds bounds = leaf.GetCoordinateSystem().GetBounds();
  const Vec3f_64 size = bounds.MaxCorner() - bounds.MinCorner();
  if (Min(size[0], Min(size[1], size[2])) > 1e-12 * Magnitude(size)) return false;
  if (leaf.GetCoordinateSystem().GetKind() == cont::CoordinatesKind::Explicit) comm::AskForWhole(leaf);
  return true;
}

}  // namespace

void TurnOver(LevelSet& set) {
  cont::Invoker{}(SwapLastPoints<2>{}, Grouped<2>(set.Cells[1]));
  cont::Invoker{}(SwapLastPoints<3>{}, Grouped<3>(set.Cells[2]));
}

bool IsSheet(const cont::DataSet& mesh) { return cont::GetHighestDimension(mesh) == 2; }

void DirectLines(LevelSet& set, const cont::DataSet& mesh, const cont::DataSet& leaf) {
  const Primitives& lines = set.Cells[1];
  if (lines.Sources.GetNumberOfValues() == 0) return;
  const cont::Invoker invoke;
  const cont::CoordinateSystem points("points", set.Points);
  using CellSets = ListAppend<List<cont::CellSetStructured<2>>, cont::CellSetListUnstructured>;
  ArrayHandle<Vec3f_64> faceNormals;
  invoke(FindFaceNormal{}, Grouped<2>(lines), lines.Sources, points.GetPoints(),
         mesh.GetCellSet().ResetCellSetList<CellSets>(), mesh.GetCoordinateSystem().GetPoints(), faceNormals);
  invoke(FindLineNormal{}, Grouped<2>(lines), faceNormals, points.GetPoints(), set.LineNormals);
  ArrayHandle<bool> backward;
  invoke(ListBackwardLines{}, faceNormals, backward);
  if (backward.GetNumberOfValues() > 0 && IsFlatAlongAxes(leaf))
    invoke(TurnBackwardLine{}, faceNormals, Grouped<2>(lines));
}

cont::Field JoinLineNormals(const std::vector<LevelSet>& sets) {
  Id vertices = 0;
  for (const LevelSet& set : sets) vertices += set.Cells[0].Connectivity.GetNumberOfValues();
  std::vector<ArrayHandle<Vec3f_32>> parts{
      cont::StoreOnDevice(cont::ArrayHandleConstant(Vec3f_32(0), vertices))};
  for (const LevelSet& set : sets) parts.push_back(set.LineNormals);
  return cont::make_FieldCell("line-normals", cont::Concatenate(parts)).WithRole(cont::FieldRole::Normals);
}

}  // namespace vizlet::cut
