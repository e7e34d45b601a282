// Where a place lies in one cell, as weights of the cell's points. Each `Fit` function returns a depth: the
// part of the cell's size by which the place is inside it. Outside, the depth is negative, and the weights
// are those of a place nearby on the cell's boundary.
#pragma once

#include <vizlet/core/Bounds.h>
#include <vizlet/exec/CellParts.h>
#include <vizlet/exec/ParametricCoordinates.h>

namespace vizlet::exec::detail {

/// A place within this depth of a side is on it.
inline constexpr Float64 OnSide = 1e-10;
/// The depth where there are no weights, as in a collapsed cell.
inline constexpr Float64 NoFit = NegativeInfinity64();

using AnyPoints = ArrayPortalAnyPoints<Float64>;

/// Weights that add up to 1. A polygon or polyhedron has any number of points, so two of the weights are
/// shared evenly: among the corners of one face, and among those of all faces.
struct Stencil {
  IdComponent Count = 0;
  IdComponent Piece = 0;
  IdComponent Face = 0;
  Float64 FaceWeight = 0;
  Float64 MiddleWeight = 0;
  Id Points[8];
  Float64 Weights[8];
  /// A curved cell's weights follow from a parametric place. Only its heaviest point is listed.
  bool IsCurved = false;
  Vec3f_64 At;

  VIZLET_EXEC void Clear() {
    Count = 0;
    FaceWeight = MiddleWeight = 0;
    IsCurved = false;
  }
  VIZLET_EXEC void Add(Id point, Float64 weight) {
    Points[Count] = point;
    Weights[Count++] = weight;
  }
  /// Drops the negative weights, and makes the others add up to 1.
  VIZLET_EXEC void Clamp() {
    FaceWeight = Max(FaceWeight, 0.0);
    MiddleWeight = Max(MiddleWeight, 0.0);
    Float64 sum = FaceWeight + MiddleWeight;
    for (IdComponent i = 0; i < Count; ++i) sum += Weights[i] = Max(Weights[i], 0.0);
    FaceWeight /= sum;
    MiddleWeight /= sum;
    for (IdComponent i = 0; i < Count; ++i) Weights[i] /= sum;
  }
};

/// The faces of one of a cell's pieces, or the facets of a cell that has none.
struct Hull {
  const CellParts& Parts;
  const CellParts::Cell& Cell;
  IdComponent Piece;

  VIZLET_EXEC IdComponent GetNumberOfFaces() const {
    return Parts.GetNumberOfPieces(Cell) > 0 ? Parts.GetNumberOfPieceFaces(Cell, Piece)
                                             : Parts.GetNumberOfFacets(Cell);
  }
  VIZLET_EXEC PointList GetFace(IdComponent face) const {
    return Parts.GetNumberOfPieces(Cell) > 0 ? Parts.GetPieceFace(Cell, Piece, face)
                                             : Parts.GetFacet(Cell, face);
  }
};

/// The mean of some points, as seen from `origin`.
VIZLET_EXEC inline Vec3f_64 MeanOf(const AnyPoints& points, const PointList& ids, const Vec3f_64& origin) {
  Vec3f_64 sum(0);
  for (IdComponent i = 0; i < ids.Count; ++i) sum += points.Get(ids[i]) - origin;
  return sum / ids.Count;
}

/// At right angles to a polygon, and twice as long as its area.
VIZLET_EXEC inline Vec3f_64 AreaOf(const AnyPoints& points, const PointList& ids) {
  return PolygonNormal(ids.Count, [&](IdComponent i) { return points.Get(ids[i]); });
}

/// The factors that make `target` of three edges. False if those lie in a plane.
VIZLET_EXEC inline bool Decompose(const Vec3f_64& target, const Vec3f_64& a, const Vec3f_64& b,
                                  const Vec3f_64& c, Vec3f_64& factors, Float64& volume) {
  const Vec3f_64 base = PlainCross(a, b);
  volume = Dot(base, c);
  const Vec3f_64 turn = PlainCross(c, target);
  factors = Vec3f_64(Dot(b, turn), -Dot(a, turn), Dot(base, target)) * (1 / volume);
  return volume * volume > 1e-28 * Dot(a, a) * Dot(b, b) * Dot(c, c);
}

VIZLET_EXEC inline Float64 FitTetrahedron(const AnyPoints& points, const PointList& ids,
                                          const Vec3f_64& world, Stencil& stencil) {
  const Vec3f_64 origin = points.Get(ids[0]);
  Vec3f_64 at;
  Float64 volume = 0;
  if (!Decompose(world - origin, points.Get(ids[1]) - origin, points.Get(ids[2]) - origin,
                 points.Get(ids[3]) - origin, at, volume))
    return NoFit;
  stencil.Clear();
  stencil.Add(ids[0], 1 - at[0] - at[1] - at[2]);
  for (IdComponent i = 0; i < 3; ++i) stencil.Add(ids[i + 1], at[i]);
  return Min(Min(stencil.Weights[0], at[0]), Min(at[1], at[2]));
}

/// By the shape functions of a quadrilateral, hexahedron, wedge or pyramid. `isVoxel` renumbers the corners.
template <UInt8 Shape>
VIZLET_EXEC Float64 FitShape(const AnyPoints& points, const PointList& ids, const Vec3f_64& world,
                             Stencil& stencil, bool isVoxel = false) {
  constexpr IdComponent count = CellShapePointCount(Shape);
  Vec<Vec3f_64, count> corners;
  stencil.Clear();
  for (IdComponent i = 0; i < count; ++i) {
    stencil.Add(ids[isVoxel ? SwapFarCorners(i) : i], 0);
    corners[i] = points.Get(stencil.Points[i]);
  }
  Vec3f_64 at;
  if (SolveForParametric(corners, world, Shape, -1, at) != ErrorCode::Success || !IsFinite(ReduceSum(at)))
    return NoFit;
  Float64 depth = Shape == CELL_SHAPE_WEDGE ? 1 - at[0] - at[1] : 1;
  for (IdComponent k = 0; k < CellShapeDimension(Shape); ++k) {
    depth = Min(depth, Min(at[k], 1 - at[k]));
    at[k] = vizlet::Clamp(at[k], 0, 1);
  }
  const ShapeFunctions functions(Shape, count, at);
  for (IdComponent i = 0; i < count; ++i) stencil.Weights[i] = functions(i).Value;
  return depth;
}

/// By a solid's own shape functions; `NoFit` for one that has none.
VIZLET_EXEC inline Float64 FitLinearSolid(const AnyPoints& points, const CellParts::Cell& cell,
                                          const Vec3f_64& world, Stencil& stencil) {
  switch (cell.Shape) {
    case CELL_SHAPE_TETRA:
      return FitTetrahedron(points, cell.Points, world, stencil);
    case CELL_SHAPE_VOXEL:
    case CELL_SHAPE_HEXAHEDRON:
      return FitShape<CELL_SHAPE_HEXAHEDRON>(points, cell.Points, world, stencil,
                                             cell.Shape == CELL_SHAPE_VOXEL);
    case CELL_SHAPE_WEDGE:
      return FitShape<CELL_SHAPE_WEDGE>(points, cell.Points, world, stencil);
    case CELL_SHAPE_PYRAMID:
      return FitShape<CELL_SHAPE_PYRAMID>(points, cell.Points, world, stencil);
    default:
      return NoFit;
  }
}

/// The nearest place on the lines from each point to the next, and from the last to the first.
VIZLET_EXEC inline Float64 FitEdges(const AnyPoints& points, const PointList& ids, const Vec3f_64& world,
                                    Stencil& stencil) {
  Float64 nearest = Infinity64();
  Float64 depth = NoFit;
  for (IdComponent i = 0; i < (ids.Count == 2 ? 1 : ids.Count); ++i) {
    const Id next = ids[i + 1 < ids.Count ? i + 1 : 0];
    const Vec3f_64 along = points.Get(next) - points.Get(ids[i]);
    const Vec3f_64 target = world - points.Get(ids[i]);
    const Float64 at = Dot(along, along) > 0 ? vizlet::Clamp(ProjectedDistance(target, along), 0, 1) : 0;
    const Float64 distance = MagnitudeSquared(target - along * at);
    if (!(distance < nearest)) continue;
    nearest = distance;
    depth = ids.Count == 2 ? Min(at, 1 - at) : 0;
    stencil.Clear();
    stencil.Add(ids[i], 1 - at);
    stencil.Add(next, at);
  }
  return depth;
}

/// Follows the ray from a polygon's mean through the place, to the first edge beyond it. The place is inside
/// if the ray goes on to cross an odd number.
VIZLET_EXEC inline Float64 FitPolygon(const AnyPoints& points, const PointList& ids, const Vec3f_64& area,
                                      const Vec3f_64& world, Stencil& stencil) {
  const Vec3f_64 middle = MeanOf(points, ids, world);
  Vec3f_64 across = PlainCross(middle, area);
  for (IdComponent i = 0;
       i < ids.Count && Dot(across, across) <= 1e-28 * Dot(middle, middle) * Dot(area, area); ++i)
    across = PlainCross(area, points.Get(ids[i]) - world - middle);
  const Vec3f_64 along = PlainCross(across, area);
  const Float64 start = Max(-Dot(middle, along), 0.0);
  Float64 nearest = Infinity64();
  bool isInside = false;
  for (IdComponent i = 0; i < ids.Count; ++i) {
    const Id next = ids[i + 1 < ids.Count ? i + 1 : 0];
    const Vec3f_64 a = points.Get(ids[i]) - world - middle;
    const Vec3f_64 b = points.Get(next) - world - middle;
    if ((Dot(a, across) > 0) == (Dot(b, across) > 0)) continue;
    const Float64 at = Dot(a, across) / (Dot(a, across) - Dot(b, across));
    const Float64 crossing = Dot(Lerp(a, b, at), along);
    if (crossing <= start) continue;
    isInside = !isInside;
    if (crossing >= nearest) continue;
    nearest = crossing;
    stencil.Clear();
    stencil.Add(ids[i], start / crossing * (1 - at));
    stencil.Add(next, start / crossing * at);
    stencil.FaceWeight = 1 - start / crossing;
  }
  return isInside ? stencil.FaceWeight : NoFit;
}

/// The nearest place in a vertex, a line or a polygon. `area` is a polygon's `AreaOf`, and otherwise zero.
VIZLET_EXEC inline Float64 FitFacet(const AnyPoints& points, const PointList& ids, const Vec3f_64& area,
                                    const Vec3f_64& world, Stencil& stencil) {
  Float64 depth = NoFit;
  if (const Float64 square = Dot(area, area); square > 0 && ids.Count == 3) {
    const Vec3f_64 origin = points.Get(ids[0]);
    const Vec3f_64 turn = PlainCross(area, world - origin) / square;
    stencil.Clear();
    stencil.Add(ids[1], Dot(turn, points.Get(ids[2]) - origin));
    stencil.Add(ids[2], -Dot(turn, points.Get(ids[1]) - origin));
    stencil.Add(ids[0], 1 - stencil.Weights[0] - stencil.Weights[1]);
    depth = Min(stencil.Weights[0], Min(stencil.Weights[1], stencil.Weights[2]));
  } else if (square > 0) {
    if (ids.Count == 4) depth = FitShape<CELL_SHAPE_QUAD>(points, ids, world, stencil);
    if (depth < -OnSide) depth = FitPolygon(points, ids, area, world, stencil);
  }
  return depth >= -OnSide ? depth : FitEdges(points, ids, world, stencil);
}

/// Whether the triangles between a polygon's edges and its mean cover nothing but the polygon.
VIZLET_EXEC inline bool IsStar(const AnyPoints& points, const PointList& ids, const Vec3f_64& area) {
  const Vec3f_64 origin = points.Get(ids[0]);
  const Vec3f_64 middle = MeanOf(points, ids, origin);
  for (IdComponent i = 0; i < ids.Count; ++i) {
    const Vec3f_64 next = points.Get(ids[i + 1 < ids.Count ? i + 1 : 0]) - origin - middle;
    if (Dot(PlainCross(points.Get(ids[i]) - origin - middle, next), area) < 0) return false;
  }
  return true;
}

/// Calls `visit(face, its points, index, a, b, c)` for triangles that cover a hull, with corners as seen from
/// `origin`. `a` and `b` are the face's points before and at `index`. `c` is the next one in a triangle, and
/// otherwise the face's mean, so that neighbours agree.
VIZLET_EXEC void ForEachTriangle(const Hull& hull, const Vec3f_64& origin, const auto& visit) {
  const AnyPoints& points = hull.Parts.Points;
  for (IdComponent face = 0; face < hull.GetNumberOfFaces(); ++face) {
    const PointList ids = hull.GetFace(face);
    if (ids.Count < 3) continue;
    const Vec3f_64 apex = ids.Count == 3 ? points.Get(ids[1]) - origin : MeanOf(points, ids, origin);
    Vec3f_64 before = points.Get(ids[ids.Count - 1]) - origin;
    for (IdComponent i = 0; i < (ids.Count == 3 ? 1 : ids.Count); ++i) {
      const Vec3f_64 here = points.Get(ids[i]) - origin;
      visit(face, ids, i, before, here, apex);
      before = here;
    }
  }
}

/// Whether the hull's faces fill the whole view from a place.
VIZLET_EXEC inline bool Encloses(const Hull& hull, const Vec3f_64& world) {
  Float64 halfAngle = 0;
  ForEachTriangle(hull, world,
                  [&](IdComponent, const PointList&, IdComponent, const Vec3f_64& a, const Vec3f_64& b,
                      const Vec3f_64& c) {
                    const Vec3f_64 lengths(Magnitude(a), Magnitude(b), Magnitude(c));
                    halfAngle += ATan2(
                        Dot(PlainCross(a, b), c),
                        ReduceProduct(lengths) + Dot(lengths, Vec3f_64(Dot(b, c), Dot(c, a), Dot(a, b))));
                  });
  return Abs(halfAngle) > Pi();
}

/// In the tetrahedra between a hull's triangles and the mean of its corners. Those of a concave hull may
/// overlap, and the one whose triangle is nearest is taken. A place more than `margin` outside is not fitted.
[[gnu::noinline, gnu::flatten]] VIZLET_EXEC inline Float64 FitHull(const Hull& hull, const Vec3f_64& world,
                                                                   Float64 margin, Stencil& stencil) {
  Vec3f_64 middle(0);
  Vec3f_64 low(Infinity64());
  Vec3f_64 high = -low;
  IdComponent corners = 0;
  for (IdComponent face = 0; face < hull.GetNumberOfFaces(); ++face) {
    const PointList ids = hull.GetFace(face);
    for (IdComponent i = 0; i < ids.Count; ++i, ++corners) {
      const Vec3f_64 point = hull.Parts.Points.Get(ids[i]) - world;
      middle += point;
      low = Min(low, point);
      high = Max(high, point);
    }
  }
  const Vec3f_64 beyond = Max(low, -high) - (high - low) * OnSide;
  if (corners == 0 || Max(beyond[0], Max(beyond[1], beyond[2])) > margin) return NoFit;
  middle /= corners;

  Float64 deepest = NoFit;
  bool isHeld[2] = {false, false};
  ForEachTriangle(hull, world,
                  [&](IdComponent face, const PointList& ids, IdComponent index, const Vec3f_64& a,
                      const Vec3f_64& b, const Vec3f_64& c) {
                    Vec3f_64 at;
                    Float64 volume = 0;
                    if (!Decompose(-middle, a - middle, b - middle, c - middle, at, volume)) return;
                    const Float64 rest = 1 - ReduceSum(at);
                    const Float64 depth = Min(Min(rest, at[0]), Min(at[1], at[2]));
                    if (depth >= -OnSide) isHeld[volume > 0] = true;
                    if (deepest >= -OnSide ? depth < -OnSide || rest >= deepest : depth <= deepest) return;
                    deepest = depth >= -OnSide ? rest : depth;
                    stencil.Clear();
                    stencil.Add(ids[index > 0 ? index - 1 : ids.Count - 1], at[0]);
                    stencil.Add(ids[index], at[1]);
                    if (ids.Count == 3) stencil.Add(ids[1], at[2]);
                    stencil.FaceWeight = ids.Count == 3 ? 0 : at[2];
                    stencil.MiddleWeight = rest;
                    stencil.Face = face;
                    stencil.Piece = hull.Piece;
                  });
  if (isHeld[0] && isHeld[1] && deepest > OnSide && !Encloses(hull, world)) {
    stencil.MiddleWeight = 0;
    deepest = deepest < 1 - OnSide ? -deepest : NoFit;
  }
  if (deepest > OnSide || deepest == NoFit) return deepest;
  const PointList face = hull.GetFace(stencil.Face);
  const Vec3f_64 area = AreaOf(hull.Parts.Points, face);
  if (IsStar(hull.Parts.Points, face, area)) return deepest;
  return FitFacet(hull.Parts.Points, face, area, world, stencil) > OnSide ? deepest
                                                                          : Min(deepest, -2 * OnSide);
}

}  // namespace vizlet::exec::detail
