#pragma once

#include <vizlet/exec/detail/ClosestTree.h>

#if defined(__CUDACC__)
#include <vizlet/exec/detail/ClosestSearch.h>
#endif

namespace vizlet::exec {

/// The place on a mesh that is nearest to another.
struct ClosestPoint {
  /// 0 inside a solid. Infinite if nothing is in reach, and NaN for a place that is not finite.
  Float64 Distance;
  Vec3f_64 Place;
  /// The data set, counted depth first, and the cell in it: for bare points the point, and for a table the
  /// row. Both are -1 if nothing is found.
  IdComponent Block;
  Id Cell;

  VIZLET_EXEC bool IsFound() const { return Block >= 0; }
};

/// Finds the nearest place on meshes of any kind. `cont::ClosestPointLocator` makes it.
struct ClosestPointLocator {
  static constexpr bool IsReadOnly = true;

  /// Of cells that are equally near, it takes that of the first block and the lowest id; where solids
  /// overlap, any that holds the place, but always the same. It looks no farther than `reach`.
  VIZLET_EXEC ClosestPoint Find(const Vec3f_64& place, Float64 reach = Infinity64()) const {
    if (!IsFinite(ReduceSum(place))) return {Nan64(), Vec3f_64(Nan64()), -1, -1};
#if defined(__CUDA_ARCH__)
    const detail::Closest found = detail::SearchClosest(Tree, place, reach);
#else
    const detail::Closest found = detail::SearchClosestOnHost(Tree, place, reach);
#endif
    if (found.Block < 0) return {Infinity64(), Vec3f_64(Nan64()), -1, -1};
    return {Sqrt(found.Square), place + found.Offset, found.Block, found.Cell};
  }

  /// For `cont::ClosestPointLocator` to fill.
  detail::ClosestTree Tree;
};

}  // namespace vizlet::exec
