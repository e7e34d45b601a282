#include <vizlet/vizlet.h>

#include "move/Affine.h"

namespace vizlet::reshape {
namespace {

using cont::CoordinateSystem;

struct MovePoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  Affine Map;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Vec3f_64& moved) const { moved = Map.MapPoint(point); }
};

struct CountBackwards : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn index, FieldOut source);

  Id3 Size;
  IdComponent Axis;

  VIZLET_EXEC void operator()(Id index, Id& source) const {
    Id3 at = exec::LogicalIndex(index, Size);
    at[Axis] = Size[Axis] - 1 - at[Axis];
    source = exec::FlatIndex(at, Size);
  }
};

cont::ArrayHandle<Id> ListBackwards(const Id3& size, IdComponent axis) {
  cont::ArrayHandle<Id> sources;
  cont::Invoker{}(CountBackwards{{}, size, axis}, cont::ArrayHandleIndex(ReduceProduct(size)), sources);
  return sources;
}

bool KeepsAxes(const Affine& map) {
  return Abs(Vec3f_64(map.Turn(0, 0), map.Turn(1, 1), map.Turn(2, 2))) == Vec3f_64(1);
}

/// Nothing if the grid's axes would no longer be at right angles.
std::optional<UniformGrid> MoveUniform(UniformGrid grid, const Affine& map) {
  Vec<Vec3f_64, 3> axes;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const Vec3f_64 old(grid.Direction[0][axis], grid.Direction[1][axis], grid.Direction[2][axis]);
    const Float64 growth = Magnitude(old * map.Stretch) / Magnitude(old);
    axes[axis] = map.MapVector(old) / growth;
    grid.Spacing[axis] *= growth;
    for (IdComponent row = 0; row < 3; ++row) grid.Direction[row][axis] = axes[axis][row] + 0.0;
  }
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (!(Abs(Dot(axes[axis], axes[(axis + 1) % 3])) < 1e-12)) return std::nullopt;
  }
  grid.Origin = map.MapPoint(grid.Origin);
  return grid;
}

/// A float has the digits for a small cell only near 0. Whatever the mesh, it keeps them if each coordinate
/// becomes a multiple of one other. The mesh has no say, so that blocks and ranks round a seam alike.
bool KeepsDigits(const Affine& map) {
  for (IdComponent row = 0; row < 3; ++row) {
    if (ReduceSum(Abs(map.Turn[row])) != 1) return false;
  }
  return map.MapPoint(Vec3f_64(0)) == Vec3f_64(0);
}

CoordinateSystem MoveCoordinates(const CoordinateSystem& points, const Affine& map) {
  const cont::ScalarType type = KeepsDigits(map) ? points.GetComponentType() : cont::ScalarType::Float64;
  if (points.GetKind() == cont::CoordinatesKind::Uniform) {
    if (const auto grid = MoveUniform(points.GetUniformGrid(), map)) return {points.GetName(), *grid};
  }
  if (points.GetKind() == cont::CoordinatesKind::Rectilinear && KeepsAxes(map)) {
    const auto move = [&](IdComponent axis) {
      const auto values = points.GetAxis(axis).ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
      for (Float64& value : values.WriteSpan()) value = map.MapPoint(Vec3f_64(value))[axis];
      return cont::UnknownArrayHandle(values).ConvertTo(type);
    };
    return {points.GetName(), move(0), move(1), move(2)};
  }
  const auto moved = cont::WriteAs<Vec3f_64>(type);
  cont::Invoker{}(MovePoints{{}, map}, points.GetPoints(), moved);
  return {points.GetName(), cont::UnknownArrayHandle(moved)};
}

CoordinateSystem ReverseAxis(const CoordinateSystem& points, IdComponent axis,
                             const cont::ArrayHandle<Id>& sources) {
  if (points.GetKind() == cont::CoordinatesKind::Explicit) return cont::GatherPoints(points, sources);
  if (points.GetKind() == cont::CoordinatesKind::Uniform) {
    UniformGrid grid = points.GetUniformGrid();
    grid.Start[axis] = 1 - grid.Start[axis] - grid.Dimensions[axis];
    for (IdComponent row = 0; row < 3; ++row) grid.Direction[row][axis] = 0 - grid.Direction[row][axis];
    return {points.GetName(), grid};
  }
  const auto values = [&](IdComponent index) {
    const cont::UnknownArrayHandle own = points.GetAxis(index);
    return index == axis ? cont::Gather(own, ListBackwards({own.GetNumberOfValues(), 1, 1}, 0)) : own;
  };
  return {points.GetName(), values(0), values(1), values(2)};
}

/// Negates the indices along the axis that the map turns furthest back, so that a grid that lay along the
/// axes still does. Slabs of one grid still fit together, since none needs to know the whole extent.
cont::DataSet RewindGrid(const cont::DataSet& grid, const Affine& map) {
  cont::GridExtent extent = grid.GetCellSet().GetExtent();
  const Id3 size = extent.PointDimensions;
  IdComponent axis = -1;
  for (IdComponent other = 0; other < 3; ++other) {
    if (size[other] > 1 && (axis < 0 || map.Turn(other, other) < map.Turn(axis, axis))) axis = other;
  }
  extent.Start[axis] = 1 - extent.Start[axis] - size[axis];
  const cont::ArrayHandle<Id> points = ListBackwards(size, axis);
  cont::DataSet rewound = grid;
  rewound.SetPieces({});
  rewound.SetCellSet(cont::UnknownCellSet(extent));
  rewound.AddCoordinateSystem(ReverseAxis(grid.GetCoordinateSystem(), axis, points));
  cont::MapPointFields(grid, points, rewound);
  cont::MapCellFields(grid, ListBackwards(Max(size - Id3(1), Id3(1)), axis), rewound);
  return rewound;
}

}  // namespace

cont::DataSet MoveMesh(const cont::DataSet& mesh, const Affine& map) {
  if (mesh.GetNumberOfPoints() == 0) return mesh;
  cont::DataSet moved = mesh;
  moved.AddCoordinateSystem(MoveCoordinates(mesh.GetCoordinateSystem(), map));
  const cont::UnknownCellSet& cells = mesh.GetCellSet();
  if (cells.GetKind() == cont::CellSetKind::Structured)
    return map.Mirrors() && cells.GetGridDimension() > 1 && cells.GetNumberOfCells() > 0
               ? RewindGrid(moved, map)
               : moved;
  if (map.Mirrors()) {
    moved.SetCellSet(cont::ReverseWinding(mesh));
  } else if (map.Turn != Affine{}.Turn) {
    moved.SetCellSet(cont::WithoutBoxShapes(cells));
  }
  return moved;
}

}  // namespace vizlet::reshape
