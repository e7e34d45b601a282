#pragma once

#include <span>
#include <vector>

#include <vizlet/core/Vec.h>

namespace vizlet::cont {

/// Cuts a polygon of `n` corners into `n - 2` triangles, as indices of corners, wound like the polygon. It
/// may be concave, have straight corners, and pass a place twice where a slit leads to a hole; the time is
/// then nearly linear. One that crosses itself gets triangles that overlap. A convex one gets the fan from
/// corner 0.
VIZLET_EXPORT std::vector<Id3> ClipEars(std::span<const Vec2f_64> corners);

}  // namespace vizlet::cont
