#include "triangulate/ClipEars.h"

#include <algorithm>
#include <utility>

namespace vizlet::reshape {
namespace {

/// 1 where the way from `a` through `b` to `c` turns left, -1 for right, and 0 if it is as good as straight.
int Turn(const Vec2f_64& a, const Vec2f_64& b, const Vec2f_64& c) {
  const Vec2f_64 in = b - a;
  const Vec2f_64 out = c - b;
  const Float64 area = in[0] * out[1] - in[1] * out[0];
  if (area * area <= 1e-14 * MagnitudeSquared(in) * MagnitudeSquared(out)) return 0;
  return area > 0 ? 1 : -1;
}

}  // namespace

void EarClipper::Clip(const exec::PointList& polygon, const exec::ArrayPortalAnyPoints<Float64>& points,
                      std::vector<Id3>& triangles) {
  corners_.clear();
  for (IdComponent i = 0; i < polygon.Count; ++i) {
    if (polygon[i] != polygon[(i + 1) % polygon.Count]) corners_.push_back({polygon[i]});
  }
  const std::size_t count = corners_.size();
  if (count < 3) return;
  std::rotate(corners_.begin(), std::ranges::min_element(corners_, {}, &Corner::Point), corners_.end());
  const bool isReversed = corners_.back().Point < corners_[1].Point;
  if (isReversed) std::reverse(corners_.begin() + 1, corners_.end());
  Flatten(points);
  hollows_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    corners_[i].Before = (i + count - 1) % count;
    corners_[i].After = (i + 1) % count;
    Classify(i);
    if (!corners_[i].IsConvex) hollows_.push_back(i);
  }

  // A polygon that crosses itself, or has no area, runs out of ears. Then any convex corner will do, and then
  // any.
  int laxity = 0;
  std::size_t refusals = 0;
  for (std::size_t left = count, at = 1; left >= 3;) {
    Corner& tip = corners_[at];
    at = tip.After;
    if (left > 3 && laxity < 2 && (!tip.IsConvex || (laxity == 0 && IsBlocked(tip)))) {
      if (++refusals < left) continue;
      ++laxity;
    } else {
      const Id before = corners_[tip.Before].Point;
      const Id after = corners_[tip.After].Point;
      if (before != after && before != tip.Point && after != tip.Point)
        triangles.emplace_back(before, isReversed ? after : tip.Point, isReversed ? tip.Point : after);
      tip.IsConvex = true;
      corners_[tip.Before].After = tip.After;
      corners_[tip.After].Before = tip.Before;
      for (const std::size_t neighbour : {tip.Before, tip.After}) {
        const bool wasConvex = corners_[neighbour].IsConvex;
        Classify(neighbour);
        if (wasConvex && !corners_[neighbour].IsConvex) hollows_.push_back(neighbour);
      }
      --left;
    }
    refusals = 0;
  }
}

/// Lays the polygon out in its own plane, anticlockwise.
void EarClipper::Flatten(const exec::ArrayPortalAnyPoints<Float64>& points) {
  const Vec3f_64 origin = points.Get(corners_[0].Point);
  Vec3f_64 normal(0);
  Vec3f_64 before(0);
  for (const Corner& corner : corners_) {
    const Vec3f_64 at = points.Get(corner.Point) - origin;
    normal += Cross(std::exchange(before, at), at);
  }
  const Vec3f_64 right = Normal(
      Cross(normal, std::abs(normal[0]) > std::abs(normal[1]) ? Vec3f_64(0, 1, 0) : Vec3f_64(1, 0, 0)));
  const Vec3f_64 up = Normal(Cross(normal, right));
  for (Corner& corner : corners_) {
    const Vec3f_64 at = points.Get(corner.Point) - origin;
    corner.At = {Dot(at, right), Dot(at, up)};
  }
}

void EarClipper::Classify(std::size_t corner) {
  Corner& own = corners_[corner];
  own.IsConvex = Turn(corners_[own.Before].At, own.At, corners_[own.After].At) > 0;
}

bool EarClipper::IsBlocked(const Corner& tip) {
  const Vec2f_64& a = corners_[tip.Before].At;
  const Vec2f_64& c = corners_[tip.After].At;
  std::erase_if(hollows_, [&](std::size_t corner) { return corners_[corner].IsConvex; });
  return std::ranges::any_of(hollows_, [&](std::size_t corner) {
    // Where a slit leads to a hole, the polygon passes one place twice.
    const Vec2f_64& at = corners_[corner].At;
    return Turn(c, a, at) >= 0 && Turn(a, tip.At, at) >= 0 && Turn(tip.At, c, at) >= 0 && at != a &&
           at != tip.At && at != c;
  });
}

}  // namespace vizlet::reshape
