#pragma once

#include <vizlet/exec/ArrayPortalPoints.h>
#include <vizlet/exec/BinarySearch.h>
#include <vizlet/exec/ConnectivityExplicit.h>
#include <vizlet/exec/ParametricCoordinates.h>
#include <vizlet/exec/detail/CellBins.h>

namespace vizlet::exec::detail {

/// Finds places in a uniform or rectilinear grid, by arithmetic or a search along each axis.
struct GridSearch {
  Id3 PointDimensions{1};
  /// A uniform grid's index of a place is `ToIndex * (place - Origin) - Start`.
  Vec<Vec3f_64, 3> ToIndex{};
  Vec3f_64 Origin{0};
  Vec3f_64 Start{0};
  /// A rectilinear grid's planes; empty for a uniform one.
  Vec<ArrayPortalBasic<const Float64>, 3> Planes{};
  /// The size of the coordinates, which says how far rounding may have moved a place on the boundary.
  Float64 Reach = 0;
  Float64 Precision = 0;

  VIZLET_EXEC bool Find(const Vec3f_64& world, Float64 precision, Id& cell, Vec3f_64& at) const {
    const Float64 slack = Max(precision, Precision) * Reach;
    cell = 0;
    at = Vec3f_64(0);
    Id stride = 1;
    IdComponent own = 0;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      const Id cells = PointDimensions[axis] - 1;
      const Float64 index = Planes[0].GetNumberOfValues() > 0
                                ? IndexAmongPlanes(Planes[axis], world[axis], slack)
                                : IndexAlong(axis, world, slack);
      if (!(index >= 0)) return false;
      if (cells == 0) continue;
      const Id whole = Min(static_cast<Id>(index), cells - 1);
      at[own++] = index - static_cast<Float64>(whole);
      cell += whole * stride;
      stride *= cells;
    }
    return true;
  }

private:
  /// These two give a fractional index, or -1 outside the grid.
  VIZLET_EXEC Float64 IndexAlong(IdComponent axis, const Vec3f_64& world, Float64 slack) const {
    const Float64 index = Dot(ToIndex[axis], world - Origin) - Start[axis];
    const Float64 held = Clamp(index, 0, static_cast<Float64>(PointDimensions[axis] - 1));
    return index == held || Abs(index - held) <= slack * Magnitude(ToIndex[axis]) ? held : -1;
  }
  VIZLET_EXEC static Float64 IndexAmongPlanes(const ArrayPortalBasic<const Float64>& planes, Float64 place,
                                              Float64 slack) {
    const Id last = planes.GetNumberOfValues() - 1;
    const Float64 sign = planes.Get(0) <= planes.Get(last) ? 1 : -1;
    const Id passed =
        vizlet::detail::PartitionPoint(last + 1, [&](Id i) { return sign * planes.Get(i) <= sign * place; });
    if (passed == 0) return Abs(place - planes.Get(0)) <= slack ? 0 : -1;
    if (passed > last) return Abs(place - planes.Get(last)) <= slack ? static_cast<Float64>(last) : -1;
    return static_cast<Float64>(passed - 1) +
           (place - planes.Get(passed - 1)) / (planes.Get(passed) - planes.Get(passed - 1));
  }
};

/// Finds places in any mesh, by trying the cells of a bin.
struct MeshSearch {
  /// How far outside a cell, as a part of its size, a place still counts as in it: past its sides, and
  /// off a line or surface.
  static constexpr Float64 SideTolerance = 1e-6;
  static constexpr Float64 OffTolerance = 1e-4;

  CellBins Bins;
  ConnectivityExplicit Cells;
  ArrayPortalAnyPoints<Float64> Points;

  /// A cell's points, without any surplus ones that its file gave it.
  VIZLET_EXEC auto GetPoints(Id cell) const {
    const IdComponent needed = CellShapePointCount(Cells.Shapes.Get(cell));
    const IdComponent given = Cells.GetNumberOfIndices(cell);
    return VecFromPortalPermute(
        IndexLists::IndicesType(Cells.Indices, needed < 0 ? given : Min(needed, given),
                                Cells.Offsets.Get(cell)),
        Points);
  }

  template <std::same_as<Vec3f_64> Place>
  VIZLET_EXEC bool IsInCell(Id cell, const Vec3f_64& world, Place& at) const {
    const CellShapeTagGeneric shape = Cells.GetCellShape(cell);
    const auto points = GetPoints(cell);
    if (WorldCoordinatesToParametricCoordinates(points, world, shape, at) != ErrorCode::Success) return false;
    if (!CellInside(at, shape, points.GetNumberOfComponents(), SideTolerance)) return false;
    if (CellShapeDimension(shape.Id) == 3) return true;
    Vec3f_64 foot;
    CellInterpolate(points, at, shape, foot);
    Float64 size = 0;
    for (IdComponent i = 1; i < points.GetNumberOfComponents(); ++i)
      size = Max(size, MagnitudeSquared(points[i] - points[0]));
    return MagnitudeSquared(foot - world) <= OffTolerance * OffTolerance * size;
  }

  /// Calls `found(cell, at)` for each cell that holds the place, by rising id, until it returns false.
  template <std::predicate<Id, Vec3f_64> Found>
  VIZLET_EXEC void ForEachCellAt(const Vec3f_64& world, const Found& found) const {
    const Vec3f_32 place = Bins.ToBinUnits(world);
    const Id bin = Bins.FindFineBin(place);
    for (Id entry = Bins.Offsets.Get(bin), end = Bins.Offsets.Get(bin + 1); entry < end; ++entry) {
      const Id cell = Bins.Cells.Get(entry);
      Vec3f_64 at;
      if (Bins.Boxes.At(cell).Contains(place) && IsInCell(cell, world, at) && !found(cell, at)) return;
    }
  }
};

}  // namespace vizlet::exec::detail
