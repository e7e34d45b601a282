#include "gui/view/Framing.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <vtkCamera.h>
#include <vtkMath.h>

namespace vizlet::gui {
namespace {

Float64 Along(const Vec3f_64& a, const Vec3f_64& b) { return vtkMath::Dot(&a[0], &b[0]); }
Float64 LengthOf(const Vec3f_64& vector) { return vtkMath::Norm(&vector[0]); }

Vec3f_64 Across(const Vec3f_64& a, const Vec3f_64& b) {
  Vec3f_64 across;
  vtkMath::Cross(&a[0], &b[0], &across[0]);
  vtkMath::Normalize(&across[0]);
  return across;
}

/// The normal of the plane that holds all the points, if there is one and they are not on one line.
std::optional<Vec3f_64> FindPlane(const std::vector<Vec3f_64>& points) {
  const Vec3f_64 first = points.front();
  const auto farthest = [&](const auto& distance) {
    return *std::ranges::max_element(points, {}, [&](const Vec3f_64& point) {
      return distance(point - first);
    }) - first;
  };
  const Vec3f_64 span = farthest(LengthOf);
  const Float64 thin = 1e-4 * LengthOf(span);
  if (thin == 0) return {};
  const auto offLine = [&](const Vec3f_64& step) {
    return LengthOf(step - span * (Along(step, span) / Along(span, span)));
  };
  const Vec3f_64 side = farthest(offLine);
  const Vec3f_64 normal = Across(span, side);
  const auto offPlane = [&](const Vec3f_64& step) { return std::abs(Along(step, normal)); };
  if (offLine(side) < thin || offPlane(farthest(offPlane)) > thin) return {};
  return normal;
}

}  // namespace

Framing::Framing(const std::vector<cont::DataSet>& surfaces, const Bounds& box) {
  if (!box.IsNonEmpty()) return;
  center_ = box.Center();
  for (const cont::DataSet& surface : surfaces) {
    const auto coordinates = surface.GetCoordinateSystem().GetPoints();
    const auto points = coordinates.ReadPortal();
    for (Id i = 0; i < points.GetNumberOfValues(); i += 1 + points.GetNumberOfValues() / 50000) {
      if (const Vec3f_64 point = points.Get(i) - center_; std::isfinite(LengthOf(point)))
        points_.push_back(point);
    }
  }
  const Vec3f_64 size = box.MaxCorner() - box.MinCorner();
  if (points_.empty()) {
    for (int corner = 0; corner < 8; ++corner)
      points_.push_back(size * (Vec3f_64(corner & 1, corner >> 1 & 1, corner >> 2) - Vec3f_64(0.5)));
  }

  // From the front, with z up, unless another side is much broader.
  Vec3f_64 front(0, -1, 0);
  if (size[0] < 0.5 * size[1]) front = {1, 0, 0};
  if (size[2] <= 0.3 * std::min(size[0], size[1])) front = {0, 0, 1};
  const std::optional<Vec3f_64> plane = FindPlane(points_);
  flat_ = plane.has_value();
  if (plane) front = *plane * (Along(*plane, {1, -0.5, 2}) < 0 ? -1.0 : 1.0);
  up_ = std::abs(front[2]) > 0.9 ? Vec3f_64(0, 1, 0) : Vec3f_64(0, 0, 1);
  toCamera_ = flat_ ? front : front + Across(up_, front) * 0.55 + up_ * 0.5;
  vtkMath::Normalize(&toCamera_[0]);
  up_ = Across(toCamera_, Across(up_, toCamera_));
}

void Framing::Aim(vtkCamera& camera, Float64 aspect) const {
  const Vec3f_64 right = Across(up_, toCamera_);
  const Float64 slope = std::tan(vtkMath::RadiansFromDegrees(camera.GetViewAngle() / 2));
  Float64 distance = 0;
  for (const Vec3f_64& point : points_) {
    const Float64 reach =
        std::max(std::abs(Along(point, right)) / (0.72 * aspect), std::abs(Along(point, up_)) / 0.9);
    distance = std::max(distance, 1.01 * Along(point, toCamera_) + reach / slope);
  }
  const Vec3f_64 position = center_ + toCamera_ * (distance > 0 ? distance : 1 + LengthOf(center_));
  camera.SetFocalPoint(&center_[0]);
  camera.SetPosition(&position[0]);
  camera.SetViewUp(&up_[0]);
}

}  // namespace vizlet::gui
