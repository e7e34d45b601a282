// The nearest place on the facets of one cell. All positions are as seen from the place that is looked for.
// Flat facets are solved outright. A warped quadrilateral and a curved cell are cut into triangles of their
// parametric space, and on each Newton's method goes downhill on the squared distance without leaving it.
#pragma once

#include <vizlet/exec/detail/ClosestTree.h>

namespace vizlet::exec::detail {

/// Keeps the nearest of the places that it is offered, of those whose square is at most `Square` at the
/// start.
struct NearestOffer {
  Float64 Square;
  Vec3f_64 Offset{0};
  bool IsFound = false;

  VIZLET_EXEC void Offer(const Vec3f_64& offset) {
    const Float64 square = Dot(offset, offset);
    if (!(square <= Square)) return;
    Square = square;
    Offset = offset;
    IsFound = true;
  }

  VIZLET_EXEC void OfferSegment(const Vec3f_64& a, const Vec3f_64& b) {
    const Vec3f_64 along = b - a;
    const Float64 passed = -Dot(a, along);
    Offer(passed <= 0 ? a : Dot(b, along) <= 0 ? b : a + along * (passed / Dot(along, along)));
  }

  VIZLET_EXEC void OfferTriangle(const Vec3f_64& a, const Vec3f_64& b, const Vec3f_64& c) {
    const Vec3f_64 area = PlainCross(b - a, c - a);
    const Float64 square = Dot(area, area);
    // The normal of a sliver is mostly rounding.
    const bool hasPlane = square > 1e-20 * MagnitudeSquared(b - a) * MagnitudeSquared(c - a);
    const Float64 height = Dot(area, a);
    if (hasPlane && height * height > Square * square * (1 + 1e-9) && Square > 0) return;
    bool isInside = true;
    const auto offerIfBeyond = [&](const Vec3f_64& from, const Vec3f_64& to) {
      if (hasPlane && Dot(PlainCross(from, to - from), area) > 0) return;
      isInside = false;
      OfferSegment(from, to);
    };
    offerIfBeyond(a, b);
    offerIfBeyond(b, c);
    offerIfBeyond(c, a);
    if (isInside) Offer(area * (height / square));
  }
};

/// A place on a patch, and its derivatives by the patch's two parameters.
struct PatchFrame {
  Vec3f_64 Place;
  Vec3f_64 AlongU;
  Vec3f_64 AlongV;

  /// Of half the squared distance.
  VIZLET_EXEC Vec2f_64 GetSlope() const { return {Dot(Place, AlongU), Dot(Place, AlongV)}; }
};

/// The step from `at`, within the unit triangle, to the lowest place of a bowl. `curves` has its second
/// derivatives by u twice, by u and v, and by v twice.
VIZLET_EXEC inline Vec2f_64 StepToBottom(const Vec2f_64& at, const Vec2f_64& slope, const Vec3f_64& curves) {
  const auto bend = [&](const Vec2f_64& way) {
    return Vec2f_64(curves[0] * way[0] + curves[1] * way[1], curves[1] * way[0] + curves[2] * way[1]);
  };
  if (const Float64 determinant = curves[0] * curves[2] - curves[1] * curves[1]; determinant > 0) {
    const Vec2f_64 step =
        Vec2f_64(curves[1] * slope[1] - curves[2] * slope[0], curves[1] * slope[0] - curves[0] * slope[1]) /
        determinant;
    const Vec2f_64 end = at + step;
    if (end[0] >= 0 && end[1] >= 0 && end[0] + end[1] <= 1) return step;
  }
  Vec2f_64 best(0);
  Float64 lowest = 0;
  for (IdComponent side = 0; side < 3; ++side) {
    const Vec2f_64 start = Vec2f_64(side == 1, side == 2) - at;
    const Vec2f_64 way(side == 0 ? 1 : side == 1 ? -1 : 0, side == 0 ? 0 : side == 1 ? 1 : -1);
    const Float64 curve = Dot(way, bend(way));
    const Vec2f_64 step = start + way * (curve > 0 ? Clamp(-Dot(slope + bend(start), way) / curve, 0, 1) : 0);
    const Float64 height = Dot(slope + bend(step) / 2, step);
    if (height < lowest) best = step;
    lowest = Min(lowest, height);
  }
  return best;
}

/// The nearest place on a patch over the unit triangle, downhill from `at`.
template <std::invocable<Vec2f_64> FrameAt>
VIZLET_EXEC Vec3f_64 DescendOnPatch(const FrameAt& frameAt, Vec2f_64 at) {
  PatchFrame frame = frameAt(at);
  for (IdComponent turn = 0; turn < 60; ++turn) {
    constexpr Float64 nudge = 1e-6;
    const Vec2f_64 slope = frame.GetSlope();
    const Vec2f_64 byU = (frameAt(at + Vec2f_64(nudge, 0)).GetSlope() - slope) / nudge;
    const Vec2f_64 byV = (frameAt(at + Vec2f_64(0, nudge)).GetSlope() - slope) / nudge;
    Vec3f_64 curves(byU[0], (byU[1] + byV[0]) / 2, byV[1]);
    // Where the squared distance is no bowl, it is lifted into one, and the step is long where it falls away.
    const Float64 least =
        (curves[0] + curves[2]) / 2 - Magnitude(Vec2f_64((curves[0] - curves[2]) / 2, curves[1]));
    if (least < 0) curves -= Vec3f_64(1, 0, 1) * (1.01 * least);
    Vec2f_64 step = StepToBottom(at, slope, curves);
    bool hasMoved = false;
    for (; !hasMoved && MagnitudeSquared(step) > 1e-22; step = step / 4) {
      const PatchFrame next = frameAt(at + step);
      hasMoved = Dot(next.Place - frame.Place, next.Place + frame.Place) < 0;
      if (!hasMoved) continue;
      frame = next;
      at += step;
    }
    if (!hasMoved) break;
  }
  return frame.Place;
}

/// The bilinear surface through four corners.
[[gnu::noinline]] VIZLET_EXEC inline void OfferWarpedQuad(const Vec<Vec3f_64, 4>& corners,
                                                          NearestOffer& nearest) {
  for (IdComponent first = 0; first < 4; first += 2) {
    const Vec3f_64 u = corners[first + 1] - corners[first];
    const Vec3f_64 v = corners[(first + 3) % 4] - corners[first];
    const Vec3f_64 twist = corners[2 - first] - corners[first + 1] - v;
    nearest.Offer(DescendOnPatch(
        [&](const Vec2f_64& at) {
          return PatchFrame{corners[first] + u * at[0] + v * at[1] + twist * (at[0] * at[1]),
                            u + twist * at[1], v + twist * at[0]};
        },
        Vec2f_64(0.3)));
  }
}

/// A polygon of four or more corners. A warped one is the fan about its mean, as it is for the sampler, or
/// where that fan would fold, its edges and its shadow on its mean plane.
VIZLET_EXEC inline void OfferPolygon(const AnyPoints& points, const PointList& ids, const Vec3f_64& world,
                                     bool isBilinear, NearestOffer& nearest) {
  const auto corner = [&](IdComponent index) {
    return points.Get(ids[index < ids.Count ? index : 0]) - world;
  };
  const Vec3f_64 middle = MeanOf(points, ids, world);
  const Vec3f_64 area = AreaOf(points, ids);
  const Float64 length = Magnitude(area);
  const Vec3f_64 normal = length > 0 ? area / length : area;
  const Float64 height = Dot(middle, normal);
  Float64 warp = 0;
  for (IdComponent i = 0; i < ids.Count; ++i) warp = Max(warp, Abs(Dot(corner(i) - middle, normal)));
  if (const Float64 gap = Abs(height) * (1 - 1e-9) - warp;
      gap > 0 && gap * gap > nearest.Square && nearest.Square > 0)
    return;

  // The place is over the polygon if a ray from it in the plane crosses an odd number of edges.
  const Vec3f_64 across = PlainCross(normal, Abs(normal[0]) < 0.6 ? Vec3f_64(1, 0, 0) : Vec3f_64(0, 1, 0));
  bool isOver = false;
  bool isOnCorner = false;
  Vec3f_64 a = corner(0);
  for (IdComponent i = 0; i < ids.Count; ++i) {
    const Vec3f_64 b = corner(i + 1);
    nearest.OfferSegment(a, b);
    const bool rises = Dot(b, across) > 0;
    if ((Dot(a, across) > 0) != rises && (Dot(PlainCross(a, b - a), normal) > 0) == rises) isOver = !isOver;
    isOnCorner = isOnCorner || b == Vec3f_64(0);
    a = b;
  }
  if (isOnCorner) return;
  const bool isFlat = warp * warp <= 1e-26 * length;
  if (!isFlat && isBilinear && ids.Count == 4) {
    const Vec<Vec3f_64, 4> corners{corner(0), corner(1), corner(2), corner(3)};
    bool isConvex = true;
    for (IdComponent i = 0; i < 4; ++i)
      isConvex = isConvex &&
                 Dot(TriangleNormal(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]), normal) >= 0;
    if (isConvex) return OfferWarpedQuad(corners, nearest);
  }
  if (!isFlat && IsStar(points, ids, area)) {
    for (IdComponent i = 0; i < ids.Count; ++i) nearest.OfferTriangle(corner(i), corner(i + 1), middle);
  } else if (isOver) {
    nearest.Offer(normal * height);
  }
}

/// A point, a segment or a polygon.
VIZLET_EXEC inline void OfferFacet(const AnyPoints& points, const PointList& ids, const Vec3f_64& world,
                                   bool isBilinear, NearestOffer& nearest) {
  const auto corner = [&](IdComponent index) { return points.Get(ids[index]) - world; };
  if (ids.Count == 3) return nearest.OfferTriangle(corner(0), corner(1), corner(2));
  if (ids.Count > 3) return OfferPolygon(points, ids, world, isBilinear, nearest);
  if (ids.Count > 0) nearest.OfferSegment(corner(0), corner(ids.Count - 1));
}

/// A curved line or face, or the boundary of a curved solid. `bulge` is how far it may be from its facets.
[[gnu::noinline]] VIZLET_EXEC inline void OfferCurvedCell(const BlockSampler& block,
                                                          const CellParts::Cell& cell, Float64 bulge,
                                                          const Vec3f_64& world, NearestOffer& nearest) {
  const CurvedCell curved = block.Curved.GetCell(block.Parts, cell.Index);
  const Vec3f_64 origin = curved.GetOrigin() - world;
  const auto node = [&](IdComponent index) { return block.Parts.Points.Get(cell.Points[index]) - world; };
  for (IdComponent index = 0; index < curved.Basis.NodeCount; ++index) nearest.Offer(node(index));
  for (IdComponent index = 0; index < block.Parts.GetNumberOfFacets(cell); ++index) {
    const PointList facet = block.Parts.GetFacet(cell, index);
    for (IdComponent fan = 1; fan < Max(facet.Count - 1, 2); ++fan) {
      // A segment is a triangle that has no second side.
      const IdComponent3 nodes(facet.Picks[0], facet.Picks[fan], facet.Picks[facet.Count > 2 ? fan + 1 : 0]);
      const Vec3f_64 start = curved.Basis.GetNodePlace(nodes[0]);
      const Vec3f_64 u = curved.Basis.GetNodePlace(nodes[1]) - start;
      const Vec3f_64 v = curved.Basis.GetNodePlace(nodes[2]) - start;
      // Even with straight edges, a quadrilateral face may twist.
      const Float64 twist = facet.Count < 4 ? 0
                                            : Magnitude(node(facet.Picks[0]) - node(facet.Picks[1]) +
                                                        node(facet.Picks[2]) - node(facet.Picks[3]));
      const Float64 reach = Sqrt(nearest.Square) + bulge + twist;
      NearestOffer flat{reach * reach};
      flat.OfferTriangle(node(nodes[0]), node(nodes[1]), node(nodes[2]));
      if (!flat.IsFound) continue;
      const auto frameAt = [&](const Vec2f_64& at) {
        const CurvedCell::Frame frame = curved.GetFrame(start + u * at[0] + v * at[1]);
        const auto along = [&](const Vec3f_64& way) {
          return frame.Tangents[0] * way[0] + frame.Tangents[1] * way[1] + frame.Tangents[2] * way[2];
        };
        return PatchFrame{origin + frame.Offset, along(u), along(v)};
      };
      nearest.Offer(DescendOnPatch(frameAt, facet.Count > 2 ? Vec2f_64(1.0 / 3) : Vec2f_64(0.5, 0)));
    }
  }
}

}  // namespace vizlet::exec::detail
