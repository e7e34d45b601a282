#pragma once

#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

namespace detail {

/// A point in a k-d tree that needs no links: the middle one of any range splits the rest along `Axis`.
struct TreePoint {
  Vec3f_64 Place;
  Id Index;
  IdComponent Axis;
};

/// A range of no more points than this is not split.
inline constexpr Id TreeLeafSize = 8;

}  // namespace detail

/// What a worklet receives for a point locator.
struct PointLocatorSparseGrid {
  ArrayPortalBasic<const detail::TreePoint> Tree;

  /// The nearest point and the square of its distance; -1 and infinity if there is none. Of points
  /// that are equally near, it is the one with the lowest id.
  template <std::floating_point T>
  VIZLET_EXEC void FindNearestNeighbor(const Vec3f_64& place, Id& nearest, T& distanceSquared) const {
    struct Branch {
      Id Begin;
      Id End;
      /// The square of the least distance of its points along each axis.
      Vec3f_64 Gaps;
    };
    Branch waiting[64];
    waiting[0] = {0, Tree.GetNumberOfValues(), Vec3f_64(0)};
    nearest = -1;
    Float64 best = Infinity64();
    const auto consider = [&](const detail::TreePoint& point) {
      const Float64 square = MagnitudeSquared(point.Place - place);
      if (square < best || (square == best && point.Index < nearest)) {
        best = square;
        nearest = point.Index;
      }
    };
    for (int depth = IsFinite(ReduceSum(place)) ? 1 : 0; depth > 0;) {
      Branch branch = waiting[--depth];
      if (ReduceSum(branch.Gaps) > best) continue;
      while (branch.End - branch.Begin > detail::TreeLeafSize) {
        const Id middle = (branch.Begin + branch.End) / 2;
        const detail::TreePoint& split = Tree.At(middle);
        consider(split);
        const Float64 beyond = place[split.Axis] - split.Place[split.Axis];
        Branch& other = waiting[depth++] = branch;
        other.Gaps[split.Axis] = beyond * beyond;
        (beyond < 0 ? branch : other).End = middle;
        (beyond < 0 ? other : branch).Begin = middle + 1;
      }
      for (Id i = branch.Begin; i < branch.End; ++i) consider(Tree.At(i));
    }
    distanceSquared = static_cast<T>(best);
  }
};

}  // namespace vizlet::exec
