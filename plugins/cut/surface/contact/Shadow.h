// Polygons in a plane, which may be concave: the shadows of faces on the one that they may cover.
#pragma once

#include <span>
#include <vector>

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cut::skin {

using Shadow = std::vector<Vec2f_64>;

/// The area that both have, however each is wound.
Float64 MeasureOverlap(const Shadow& a, const Shadow& b);

/// Whether the place is in the polygon, or within `margin` of the line of each side that it is beyond.
bool Surrounds(const Shadow& convex, const Vec2f_64& place, Float64 margin);

/// What the covers leave of `whole`, in pieces that are wound like it. None is thinner than `tolerance`.
std::vector<Shadow> Subtract(const Shadow& whole, std::span<const Shadow> covers, Float64 tolerance);

/// Twice the area of the triangle, positive if it runs anticlockwise.
inline Float64 Turn(const Vec2f_64& a, const Vec2f_64& b, const Vec2f_64& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

}  // namespace vizlet::cut::skin
