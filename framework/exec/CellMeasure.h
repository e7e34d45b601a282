#pragma once

#include <vizlet/exec/CellFace.h>
#include <vizlet/exec/detail/CellFrame.h>

namespace vizlet::exec {

namespace detail {

template <VecLike Points>
VIZLET_EXEC Float64 Measure(UInt8 shape, IdComponent count, const Points& points) {
  const auto point = [&](IdComponent i) { return WideValue(points, i) - WideValue(points, 0); };
  Float64 sum = 0;
  if (shape == CELL_SHAPE_TETRA) return Dot(PlainCross(point(1), point(2)), point(3)) / 6;
  if (CellShapeDimension(shape) == 1) {
    for (IdComponent i = 1; i < count; ++i) sum += Magnitude(point(i) - point(i - 1));
  } else if (shape == CELL_SHAPE_TRIANGLE_STRIP) {
    for (IdComponent i = 2; i < count; ++i)
      sum += Magnitude(PolygonNormal(3, [&](IdComponent k) { return point(i - k); })) / 2;
  } else if (CellShapeDimension(shape) == 2) {
    sum =
        Magnitude(PolygonNormal(
            count, [&](IdComponent i) { return point(shape == CELL_SHAPE_PIXEL ? SwapFarCorners(i) : i); })) /
        2;
  }
  // The cone over a fan about a face's mean holds exactly what the cone over the bilinear face does.
  for (IdComponent face = 0; face < FaceCount(shape); ++face) {
    const IdComponent size = FaceSize(shape, face);
    const auto corner = [&](IdComponent i) { return point(FacePoint(shape, face, i)); };
    Vec3f_64 corners(0);
    for (IdComponent i = 0; i < size; ++i) corners += corner(i);
    sum += Dot(corners, PolygonNormal(size, corner)) / (shape == CELL_SHAPE_WEDGE ? -6 * size : 6 * size);
  }
  return sum;
}

}  // namespace detail

/// A cell's length, area or volume. A volume is exact even where faces are warped, and negative where
/// the cell is a mirror image of its parametric shape. `error` is written only on failure.
template <typename Result, VecLike Points, CellShapeTagType Shape>
VIZLET_EXEC Result CellMeasure(IdComponent pointCount, const Points& points, Shape shape, ErrorCode& error) {
  if (CellShapeDimension(shape.Id) == 0) return Result(0);
  const ErrorCode code =
      shape.Id == CELL_SHAPE_TRIANGLE_STRIP ? ErrorCode::Success : CheckCell(shape.Id, pointCount);
  if (code == ErrorCode::Success) return static_cast<Result>(detail::Measure(shape.Id, pointCount, points));
  error = code;
  return Result(0);
}

}  // namespace vizlet::exec
