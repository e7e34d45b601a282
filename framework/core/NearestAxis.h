#pragma once

#include <vizlet/core/Math.h>
#include <vizlet/core/Vec.h>

namespace vizlet {

/// The axis that a direction is nearest to. Of two that are equally near, even but for rounding, it is the
/// later.
VIZLET_EXEC inline IdComponent FindNearestAxis(const Vec3f_64& direction) {
  const Vec3f_64 size = Abs(direction);
  const Float64 enough = 0.999 * Max(size[0], Max(size[1], size[2]));
  return size[2] >= enough ? 2 : size[1] >= enough ? 1 : 0;
}

}  // namespace vizlet
