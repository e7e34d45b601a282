#include "gui/view/Framing.h"

#include <algorithm>
#include <cmath>

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::gui {
namespace {

/// The normal of the plane that holds all the points, if there is one and they are not on one line.
std::optional<Vec3f_64> FindPlane(const std::vector<Vec3f_64>& points) {
  const Vec3f_64 first = points.front();
  const auto farthest = [&](const auto& distance) {
    return *std::ranges::max_element(points, {}, [&](const Vec3f_64& point) {
      return distance(point - first);
    }) - first;
  };
  const Vec3f_64 span = farthest([](const Vec3f_64& step) { return MagnitudeSquared(step); });
  const Float64 thin = 1e-4 * Magnitude(span);
  if (thin == 0) return {};
  const auto offLine = [&](const Vec3f_64& step) { return Magnitude(step - Project(step, span)); };
  const Vec3f_64 side = farthest(offLine);
  if (offLine(side) < thin) return {};
  const Vec3f_64 normal = Normal(Cross(span, side));
  const auto offPlane = [&](const Vec3f_64& step) { return std::abs(Dot(step, normal)); };
  if (offPlane(farthest(offPlane)) > thin) return {};
  return normal;
}

Vec3f_64 ChooseUp(const Vec3f_64& toCamera) {
  return std::abs(toCamera[2]) > 0.9 ? Vec3f_64(0, 1, 0) : Vec3f_64(0, 0, 1);
}

}  // namespace

Vec3f_64 GetCorner(const Bounds& box, int index) {
  return {(index & 1) != 0 ? box.X.Max : box.X.Min, (index & 2) != 0 ? box.Y.Max : box.Y.Min,
          (index & 4) != 0 ? box.Z.Max : box.Z.Min};
}

Float64 GetDiagonal(const Bounds& box) { return std::hypot(box.X.Length(), box.Y.Length(), box.Z.Length()); }

Framing::Framing(const std::vector<cont::DataSet>& surfaces, const std::vector<Bounds>& boxes) {
  const auto include = [&](const Vec3f_64& point) {
    if (!std::isfinite(ReduceSum(point))) return;
    points_.push_back(point);
    box_.Include(point);
  };
  Id total = 0;
  for (const cont::DataSet& surface : surfaces) total += surface.GetNumberOfPoints();
  // An odd stride seldom keeps to one side of a grid.
  const Id stride = total <= 30000 ? 1 : (total / 8000) | 1;
  for (const cont::DataSet& surface : surfaces) {
    const auto coordinates = surface.GetCoordinateSystem().GetPoints();
    const auto points = coordinates.ReadPortal();
    for (Id i = 0; i < points.GetNumberOfValues(); i += stride) include(points.Get(i));
  }
  for (const Bounds& box : boxes) {
    for (int corner = 0; corner < 8; ++corner) include(GetCorner(box, corner));
  }
  ChooseSide();
}

void Framing::Include(const Framing& other) {
  points_.insert(points_.end(), other.points_.begin(), other.points_.end());
  box_.Include(other.box_);
  ChooseSide();
}

void Framing::ChooseSide() {
  if (points_.empty()) return;
  // From the front, with z up, unless another side is much broader.
  const Vec3f_64 size = box_.MaxCorner() - box_.MinCorner();
  Vec3f_64 front(0, -1, 0);
  if (size[0] < 0.5 * size[1]) front = {-1, 0, 0};
  if (size[2] <= 0.3 * std::min(size[0], size[1])) front = {0, 0, 1};
  const std::optional<Vec3f_64> plane = FindPlane(points_);
  flat_ = plane.has_value();
  if (plane) front = *plane * (Dot(*plane, Vec3f_64(-1, -0.5, 2)) < 0 ? -1.0 : 1.0);
  up_ = ChooseUp(front);
  // From the side of low x, which a plane's default normal lays open.
  const Vec3f_64 aside = front[0] != 0 ? Vec3f_64(0, -1, 0) : Vec3f_64(-1, 0, 0);
  toCamera_ = flat_ ? front : front + aside * 0.7 + up_ * 0.55;
}

Camera Framing::Aim(Float64 aspect, const std::optional<Vec3f_64>& toCamera) const {
  const Vec3f_64 back = Normal(toCamera.value_or(toCamera_));
  const Vec3f_64 right = Normal(Cross(toCamera ? ChooseUp(back) : up_, back));
  const Vec3f_64 up = Cross(back, right);
  const Float64 slope = Camera::GetSlope();
  Float64 distance = 0;
  const Vec3f_64 center = points_.empty() ? Vec3f_64(0) : box_.Center();
  for (const Vec3f_64& place : points_) {
    const Vec3f_64 point = place - center;
    const Float64 reach =
        std::max(std::abs(Dot(point, right)) / (0.72 * aspect), std::abs(Dot(point, up)) / 0.9);
    distance = std::max(distance, 1.01 * Dot(point, back) + reach / slope);
  }
  return {center + back * (distance > 0 ? distance : 1 + Magnitude(center)), center, up};
}

}  // namespace vizlet::gui
