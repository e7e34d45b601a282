#include "triangulate/CutPolygon.h"

#include <algorithm>

#include <vizlet/cont/ClipEars.h>

namespace vizlet::reshape {

void PolygonCutter::Cut(const exec::PointList& polygon, const exec::ArrayPortalAnyPoints<Float64>& points,
                        std::vector<Id3>& triangles) {
  ids_.clear();
  for (IdComponent i = 0; i < polygon.Count; ++i) {
    if (polygon[i] != polygon[(i + 1) % polygon.Count]) ids_.push_back(polygon[i]);
  }
  if (ids_.size() < 3) return;
  std::rotate(ids_.begin(), std::ranges::min_element(ids_), ids_.end());
  const bool isReversed = ids_.back() < ids_[1];
  if (isReversed) std::reverse(ids_.begin() + 1, ids_.end());
  Flatten(points);
  for (const Id3& corners : cont::ClipEars(places_)) {
    const auto id = [&](IdComponent i) { return ids_[static_cast<std::size_t>(corners[i])]; };
    if (id(0) != id(1) && id(1) != id(2) && id(2) != id(0))
      triangles.emplace_back(id(0), id(isReversed ? 2 : 1), id(isReversed ? 1 : 2));
  }
}

/// Lays the polygon out in its own plane, anticlockwise.
void PolygonCutter::Flatten(const exec::ArrayPortalAnyPoints<Float64>& points) {
  const auto at = [&](IdComponent i) { return points.Get(ids_[static_cast<std::size_t>(i)]); };
  const Vec3f_64 normal = PolygonNormal(static_cast<IdComponent>(ids_.size()), at);
  const Vec3f_64 right = Normal(
      Cross(normal, std::abs(normal[0]) > std::abs(normal[1]) ? Vec3f_64(0, 1, 0) : Vec3f_64(1, 0, 0)));
  const Vec3f_64 up = Normal(Cross(normal, right));
  const Vec3f_64 origin = at(0);
  places_.clear();
  for (const Id id : ids_) {
    const Vec3f_64 offset = points.Get(id) - origin;
    places_.emplace_back(Dot(offset, right), Dot(offset, up));
  }
}

}  // namespace vizlet::reshape
