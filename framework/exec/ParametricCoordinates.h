#pragma once

#include <vizlet/exec/CellInterpolate.h>

namespace vizlet::exec {

namespace detail {

VIZLET_EXEC inline Vec3f_64 ParametricCenter(UInt8 shape) {
  if (shape == CELL_SHAPE_TETRA) return Vec3f_64(0.25);
  const IdComponent dimension = CellShapeDimension(shape);
  const Float64 across = shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_WEDGE ? 1.0 / 3 : 0.5;
  return {dimension > 0 ? across : 0, dimension > 1 ? across : 0,
          dimension < 3                 ? 0
          : shape == CELL_SHAPE_PYRAMID ? 0.2
                                        : 0.5};
}

VIZLET_EXEC inline Vec3f_64 ParametricPoint(UInt8 shape, IdComponent count, IdComponent point) {
  if (const IdComponent fan = FanSize(shape, count); fan > 0) {
    const Vec2f_64 spoke = FanSpoke(point, fan);
    return {0.5 + spoke[0], 0.5 + spoke[1], point >= fan ? 1.0 : 0.0};
  }
  if (shape == CELL_SHAPE_POLY_LINE) return {point / (count - 1.0), 0, 0};
  if (shape == CELL_SHAPE_PYRAMID && point == 4) return {0.5, 0.5, 1};
  if (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_TETRA || shape == CELL_SHAPE_WEDGE)
    return Id3(point % 3 == 1, point % 3 == 2, point >= 3);
  const IdComponent bits =
      shape == CELL_SHAPE_PIXEL || shape == CELL_SHAPE_VOXEL ? point : SwapFarCorners(point);
  return Id3(bits & 1, bits >> 1 & 1, bits >> 2);
}

/// Newton's method from the centre. In a line or surface it finds the foot of the perpendicular.
template <VecLike Points>
VIZLET_EXEC ErrorCode SolveForParametric(const Points& points, const Vec3f_64& world, UInt8 shape,
                                         IdComponent sector, Vec3f_64& at) {
  const bool affine = shape == CELL_SHAPE_TETRA || shape == CELL_SHAPE_TRIANGLE ||
                      shape == CELL_SHAPE_POLYGON || shape <= CELL_SHAPE_LINE;
  const Vec3f_64 target = world - WideValue(points, 0);
  // An affine cell takes one step, which from its first point gives exact zeros on its sides.
  at = affine ? Vec3f_64(0) : ParametricCenter(shape);
  for (int steps = 0; steps < 32; ++steps) {
    const Expansion<Vec3f_64> here =
        Expand(points, ShapeFunctions(shape, points.GetNumberOfComponents(), at, sector));
    const Vec3f_64 miss = target - here.Offset;
    // This also ends at a collapsed corner, such as an apex, where no further step could be taken.
    if (Dot(miss, miss) <= 1e-28 * Dot(target, target)) return ErrorCode::Success;
    Vec<Vec3f_64, 3> gradients;
    if (!InvertFrame(here.Slopes, CellShapeDimension(shape), gradients))
      return ErrorCode::MatrixFactorizationFailed;
    const Vec3f_64 step(Dot(gradients[0], miss), Dot(gradients[1], miss), Dot(gradients[2], miss));
    at += step;
    if (affine || Dot(step, step) < 1e-16) return ErrorCode::Success;
  }
  return ErrorCode::SolutionDidNotConverge;
}

/// The nearest place on a polyline, whose first and last segments go on beyond its ends.
template <VecLike Points>
VIZLET_EXEC Float64 NearestOnPolyLine(const Points& points, const Vec3f_64& world) {
  const IdComponent segments = points.GetNumberOfComponents() - 1;
  Float64 nearest = Infinity64();
  Float64 place = 0;
  for (IdComponent segment = 0; segment < segments; ++segment) {
    const Vec3f_64 along = WideValue(points, segment + 1) - WideValue(points, segment);
    const Vec3f_64 target = world - WideValue(points, segment);
    const Float64 free = Dot(along, along) > 0 ? ProjectedDistance(target, along) : 0;
    const Float64 held = Clamp(free, 0, 1);
    if (const Float64 distance = MagnitudeSquared(target - along * held); distance < nearest) {
      nearest = distance;
      place = segment + ((segment == 0 && free < 0) || (segment == segments - 1 && free > 1) ? free : held);
    }
  }
  return place / segments;
}

template <VecLike Points>
VIZLET_EXEC ErrorCode FindParametric(const Points& points, const Vec3f_64& world, UInt8 shape, Vec3f_64& at) {
  const IdComponent count = points.GetNumberOfComponents();
  if (shape == CELL_SHAPE_POLY_LINE) {
    at = {NearestOnPolyLine(points, world), 0, 0};
    return ErrorCode::Success;
  }
  const IdComponent fan = FanSize(shape, count);
  if (fan == 0) return SolveForParametric(points, world, shape, -1, at);
  // A fan bends at its spokes, where Newton's method could circle, so each sector is solved alone.
  Float64 deepest = NegativeInfinity64();
  for (IdComponent sector = 0; sector < fan && deepest < 0; ++sector) {
    Vec3f_64 found;
    if (SolveForParametric(points, world, shape, sector, found) != ErrorCode::Success) continue;
    const Vec2f_64 weights = ShapeFunctions(shape, count, found, sector).GetSpokeWeights();
    if (Min(weights[0], weights[1]) > deepest) {
      deepest = Min(weights[0], weights[1]);
      at = found;
    }
  }
  return IsFinite(deepest) ? ErrorCode::Success : ErrorCode::DegenerateCellDetected;
}

}  // namespace detail

/// The parametric coordinates at which all the cell's points have one weight.
template <std::floating_point P, CellShapeTagType Shape>
VIZLET_EXEC ErrorCode ParametricCoordinatesCenter(IdComponent pointCount, Shape shape, Vec<P, 3>& at) {
  at = Vec<P, 3>(0);
  if (shape.Id == CELL_SHAPE_EMPTY && pointCount == 0) return ErrorCode::Success;
  VIZLET_RETURN_ON_ERROR(CheckCell(shape.Id, pointCount));
  at = detail::ParametricCenter(SimplestShape(shape.Id, pointCount));
  return ErrorCode::Success;
}

/// The parametric coordinates of one of the cell's points.
template <std::floating_point P, CellShapeTagType Shape>
VIZLET_EXEC ErrorCode ParametricCoordinatesPoint(IdComponent pointCount, IdComponent point, Shape shape,
                                                 Vec<P, 3>& at) {
  at = Vec<P, 3>(0);
  VIZLET_RETURN_ON_ERROR(CheckCell(shape.Id, pointCount));
  if (point < 0 || point >= pointCount) return ErrorCode::InvalidPointId;
  at = detail::ParametricPoint(SimplestShape(shape.Id, pointCount), pointCount, point);
  return ErrorCode::Success;
}

/// Where parametric coordinates lie in the cell with these points.
template <VecLike Points, std::floating_point P, CellShapeTagType Shape>
VIZLET_EXEC ErrorCode ParametricCoordinatesToWorldCoordinates(const Points& points, const Vec<P, 3>& at,
                                                              Shape shape,
                                                              typename Points::ComponentType& world) {
  return CellInterpolate(points, at, shape, world);
}

/// The inverse. A place off a line or surface is first projected onto it.
template <VecLike Points, std::floating_point P, CellShapeTagType Shape>
VIZLET_EXEC ErrorCode WorldCoordinatesToParametricCoordinates(const Points& points, const Vec3f_64& world,
                                                              Shape shape, Vec<P, 3>& at) {
  at = Vec<P, 3>(0);
  const IdComponent count = points.GetNumberOfComponents();
  VIZLET_RETURN_ON_ERROR(CheckCell(shape.Id, count));
  Vec3f_64 found(0);
  VIZLET_RETURN_ON_ERROR(detail::FindParametric(points, world, SimplestShape(shape.Id, count), found));
  at = found;
  return ErrorCode::Success;
}

/// Whether parametric coordinates lie in the cell, or within `tolerance` of it. Nothing lies in a vertex.
/// Only a polygon needs `pointCount`; without it, it counts as a triangle, as in Viskores.
template <std::floating_point P, CellShapeTagType Shape>
VIZLET_EXEC bool CellInside(const Vec<P, 3>& at, Shape shape, IdComponent pointCount = 3,
                            std::type_identity_t<P> tolerance = 0) {
  const IdComponent count = CellShapePointCount(shape.Id) < 0 ? pointCount : CellShapePointCount(shape.Id);
  if (CheckCell(shape.Id, count) != ErrorCode::Success) return false;
  const UInt8 simplest = SimplestShape(shape.Id, count);
  for (IdComponent k = 0; k < CellShapeDimension(simplest); ++k) {
    if (!(at[k] >= -tolerance && at[k] <= 1 + tolerance)) return false;
  }
  if (simplest == CELL_SHAPE_TETRA) return at[0] + at[1] + at[2] <= 1 + tolerance;
  if (simplest == CELL_SHAPE_TRIANGLE || simplest == CELL_SHAPE_WEDGE) return at[0] + at[1] <= 1 + tolerance;
  if (detail::FanSize(simplest, count) == 0) return simplest != CELL_SHAPE_VERTEX;
  return ReduceSum(detail::ShapeFunctions(simplest, count, at).GetSpokeWeights()) <= 1 + tolerance;
}

}  // namespace vizlet::exec
