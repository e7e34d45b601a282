#pragma once

#include <vizlet/core/Vec.h>

namespace vizlet {

/// Where the points of a uniform grid lie: point `(i, j, k)` is at
/// `Origin + Direction * ((Start + (i, j, k)) * Spacing)`.
struct UniformGrid {
  Id3 Dimensions{0};
  Vec3f_64 Origin{0};
  Vec3f_64 Spacing{1};
  /// The rows of a matrix whose columns are the grid's axes.
  Vec<Vec3f_64, 3> Direction{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  /// The index of the first point. It is kept apart from the origin so that a file's numbers survive.
  Id3 Start{0};

  VIZLET_EXEC constexpr Id GetNumberOfPoints() const { return Dimensions[0] * Dimensions[1] * Dimensions[2]; }
  VIZLET_EXEC constexpr bool IsRotated() const { return Direction != UniformGrid{}.Direction; }

  /// The place of an index, which need not be whole.
  VIZLET_EXEC constexpr Vec3f_64 Locate(const Vec3f_64& index) const {
    const Vec3f_64 along = (index + Vec3f_64(Start)) * Spacing;
    Vec3f_64 point = Origin;
    for (IdComponent row = 0; row < 3; ++row) {
      point[row] +=
          Direction[row][0] * along[0] + Direction[row][1] * along[1] + Direction[row][2] * along[2];
    }
    return point;
  }

  bool operator==(const UniformGrid&) const = default;
};

}  // namespace vizlet
