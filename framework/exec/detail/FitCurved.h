// Where a place lies in a curved cell: Newton's method on the cell's own shape functions, which on a curve or
// a surface finds the foot of the perpendicular.
#pragma once

#include <vizlet/exec/CurvedCells.h>
#include <vizlet/exec/detail/FitCell.h>

namespace vizlet::exec::detail {

/// One search in a curved cell.
struct CurvedFit {
  /// In the cell.
  Vec3f_64 At;
  Float64 Depth = NoFit;
  /// Whether the first step came close to the end, as it does where the cell is nearly straight.
  bool IsDirect = false;
};

/// The search may stray `slack` beyond the unit box. `target` is seen from the cell's origin.
VIZLET_EXEC inline CurvedFit SearchCurved(const CurvedCell& cell, const Vec3f_64& target, Vec3f_64 at,
                                          Float64 slack) {
  const IdComponent dimension = cell.Basis.Dimension;
  const auto longest = [](const Vec3f_64& way) { return Max(Abs(way[0]), Max(Abs(way[1]), Abs(way[2]))); };
  Vec3f_64 first = at;
  bool hasArrived = false;
  // Enough to halve the way to a collapsed edge or a crack's tip, where the convergence is only linear.
  for (IdComponent turn = 0; turn < 40; ++turn) {
    const CurvedCell::Frame frame = cell.GetFrame(at);
    const Vec3f_64 miss = target - frame.Offset;
    Vec<Vec3f_64, 3> duals;
    hasArrived = longest(miss) <= 1e-15 * longest(target);
    if (hasArrived || !InvertFrame(frame.Tangents, dimension, duals)) break;
    const Vec3f_64 step(Dot(duals[0], miss), Dot(duals[1], miss), Dot(duals[2], miss));
    if (!IsFinite(ReduceSum(step))) break;
    const Vec3f_64 before = at;
    at = Min(Max(at + step, Vec3f_64(-slack)), Vec3f_64(1 + slack));
    if (turn == 0) first = at;
    hasArrived = longest(step) < 1e-7;
    if (longest(at - before) < (hasArrived ? 1e-11 : 1e-3 * Min(longest(step), 1.0))) break;
  }
  const Float64 depth = cell.Basis.GetDepth(at);
  return {cell.Basis.Confine(at), hasArrived ? depth : Min(depth, -2 * OnSide), longest(at - first) < 0.05};
}

VIZLET_EXEC inline IdComponent FindNearestNode(const CurvedCell& cell, const Vec3f_64& world) {
  IdComponent nearest = 0;
  Float64 least = Infinity64();
  for (IdComponent node = 0; node < cell.Basis.NodeCount; ++node) {
    const Float64 distance = MagnitudeSquared(cell.Coordinates.Get(cell.Points[node]) - world);
    if (distance < least) nearest = node;
    least = Min(least, distance);
  }
  return nearest;
}

/// Moves a place on the boundary nearer to `target`, along the ways between the cell's corners.
VIZLET_EXEC inline Vec3f_64 SlideTowards(const CurvedCell& cell, const Vec3f_64& target, Vec3f_64 at) {
  const CurvedBasis& basis = cell.Basis;
  CurvedCell::Frame frame = cell.GetFrame(at);
  for (IdComponent turn = 0; turn < 12; ++turn) {
    Vec3f_64 miss = target - frame.Offset;
    const Float64 before = MagnitudeSquared(miss);
    Vec3f_64 next = at;
    for (IdComponent from = 1; from < basis.GetNumberOfCorners(); ++from) {
      for (IdComponent to = 0; to < from; ++to) {
        const Vec3f_64 way = basis.GetNodePlace(to) - basis.GetNodePlace(from);
        const Vec3f_64 along =
            frame.Tangents[0] * way[0] + frame.Tangents[1] * way[1] + frame.Tangents[2] * way[2];
        if (!(Dot(along, along) > 0)) continue;
        const Float64 wanted = ProjectedDistance(miss, along);
        const Float64 taken = wanted * basis.GetShareInside(next, way * wanted);
        next += way * taken;
        miss -= along * taken;
      }
    }
    frame = cell.GetFrame(next);
    if (!(MagnitudeSquared(target - frame.Offset) < before * (1 - 1e-12))) break;
    at = next;
  }
  return at;
}

/// Outside the cell, the stencil is only set if `wantsNearest`. `normal` is that of a face, and otherwise
/// zero.
[[gnu::noinline]] VIZLET_EXEC inline Float64 FitCurved(const CellParts& parts, const CurvedCells& curved,
                                                       Id index, const Vec3f_64& world, bool wantsNearest,
                                                       Stencil& stencil, Vec3f_64& normal) {
  const CurvedCell cell = curved.GetCell(parts, index);
  const CurvedBasis& basis = cell.Basis;
  const Vec3f_64 target = world - cell.GetOrigin();
  const auto distance = [&](const CurvedFit& fit) {
    return MagnitudeSquared(cell.GetFrame(fit.At).Offset - target);
  };
  CurvedFit fit = SearchCurved(cell, target, basis.GetMiddle(), 0.5);
  // A bent cell's functions also reach the place from outside the cell, and a bent face has several feet.
  if (!fit.IsDirect && (fit.Depth < -OnSide || basis.Dimension < 3)) {
    const Vec3f_64 node = basis.GetNodePlace(FindNearestNode(cell, world));
    const CurvedFit other = SearchCurved(cell, target, Lerp(node, basis.GetMiddle(), 0.01), 8);
    if ((basis.Dimension == 3 && other.Depth >= -OnSide) || distance(other) < distance(fit)) fit = other;
  }
  if (fit.Depth < -OnSide) {
    if (!wantsNearest) return fit.Depth;
    fit.At = SlideTowards(cell, target, fit.At);
  }
  IdComponent heaviest = 0;
  Float64 most = 0;
  basis.ForEachWeight(fit.At, [&](IdComponent node, Float64 weight, const Vec3f_64&) {
    if (weight > most) heaviest = node;
    most = Max(most, weight);
  });
  stencil.Clear();
  stencil.Add(cell.Points[heaviest], 1);
  stencil.IsCurved = true;
  stencil.At = fit.At;
  normal = Vec3f_64(0);
  if (basis.Dimension == 2) {
    const Vec<Vec3f_64, 3> tangents = cell.GetFrame(fit.At).Tangents;
    const Vec3f_64 area = PlainCross(tangents[0], tangents[1]);
    if (Dot(area, area) > 0) normal = Normal(area);
  }
  return fit.Depth;
}

/// Some of the weights at a place in a curved cell. They pass through this so that the caller's sums, and its
/// loop for linear cells, do not have to share a function with the shape functions.
struct CurvedWeights {
  static constexpr IdComponent Capacity = 32;

  IdComponent Count;
  Id Points[Capacity];
  Float64 Weights[Capacity];

  /// Takes those from node `first` on, and says whether there are more.
  [[gnu::noinline]] VIZLET_EXEC bool Fill(const CellParts& parts, const CurvedCells& curved, Id index,
                                          const Vec3f_64& at, IdComponent first) {
    const CurvedCell cell = curved.GetCell(parts, index);
    Count = 0;
    cell.Basis.ForEachWeight(
        at,
        [&](IdComponent node, Float64 weight, const Vec3f_64&) {
          // A node off the face that the place is on has no say, even if it holds a NaN.
          if (Abs(weight) < 1e-14) return;
          Points[Count] = cell.Points[node];
          Weights[Count++] = weight;
        },
        first, Capacity);
    return first + Capacity < cell.Basis.NodeCount;
  }
};

}  // namespace vizlet::exec::detail
