#pragma once

#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

namespace detail {

/// A point in a k-d tree that needs no links: the middle one of any range splits the rest along `Axis`. That
/// is -1 for a range of points at one place, which are in the order of their ids.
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
    Float64 square = 0;
    FindNearestNeighbors(place, 1, &nearest, &square);
    distanceSquared = static_cast<T>(square);
  }

  /// The same for the `count` nearest, nearest first, into two arrays of that length.
  VIZLET_EXEC void FindNearestNeighbors(const Vec3f_64& place, IdComponent count, Id* nearest,
                                        Float64* distancesSquared) const {
    struct Branch {
      Id Begin;
      Id End;
      /// The square of the least distance of its points along each axis.
      Vec3f_64 Gaps;
    };
    Branch waiting[64];
    waiting[0] = {0, Tree.GetNumberOfValues(), Vec3f_64(0)};
    for (IdComponent rank = 0; rank < count; ++rank) {
      nearest[rank] = -1;
      distancesSquared[rank] = Infinity64();
    }
    const auto consider = [&](const detail::TreePoint& point) {
      const Float64 square = MagnitudeSquared(point.Place - place);
      const Id index = point.Index;
      const auto beats = [&](IdComponent rank) {
        return square < distancesSquared[rank] || (square == distancesSquared[rank] && index < nearest[rank]);
      };
      if (!beats(count - 1)) return;
      IdComponent rank = count - 1;
      for (; rank > 0 && beats(rank - 1); --rank) {
        nearest[rank] = nearest[rank - 1];
        distancesSquared[rank] = distancesSquared[rank - 1];
      }
      nearest[rank] = index;
      distancesSquared[rank] = square;
    };
    for (int depth = count > 0 && IsFinite(ReduceSum(place)) ? 1 : 0; depth > 0;) {
      Branch branch = waiting[--depth];
      if (ReduceSum(branch.Gaps) > distancesSquared[count - 1]) continue;
      while (branch.End - branch.Begin > detail::TreeLeafSize) {
        const Id middle = (branch.Begin + branch.End) / 2;
        const detail::TreePoint& split = Tree.At(middle);
        if (split.Axis < 0) {
          branch.End = Min(branch.End, branch.Begin + count);
          break;
        }
        consider(split);
        const Float64 beyond = place[split.Axis] - split.Place[split.Axis];
        Branch& other = waiting[depth++] = branch;
        other.Gaps[split.Axis] = beyond * beyond;
        (beyond < 0 ? branch : other).End = middle;
        (beyond < 0 ? other : branch).Begin = middle + 1;
      }
      for (Id i = branch.Begin; i < branch.End; ++i) consider(Tree.At(i));
    }
  }
};

}  // namespace vizlet::exec
