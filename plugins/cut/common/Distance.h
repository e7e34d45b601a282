// Planes, spheres and boxes as functions that are positive on one side and zero on the shape.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// The distance from a plane, positive on its normal's side. It is exactly zero where only the rounding of
/// the coordinates keeps a point off the plane, so that a plane along a layer of points makes no slivers.
class PlaneDistance {
public:
  /// For the plane moved by `offset` along its normal, and points that are stored like `points`.
  PlaneDistance(const plugin::Plane& plane, const cont::CoordinateSystem& points, Float64 offset = 0);

  VIZLET_EXEC Float64 operator()(const Vec3f_64& point) const {
    Float64 distance = -offset_;
    Float64 slack = slack_;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      distance += (point[axis] - origin_[axis]) * normal_[axis];
      slack += Abs(point[axis]) * rounding_[axis];
    }
    return Abs(distance) <= slack ? 0 : distance;
  }

private:
  Vec3f_64 origin_;
  Vec3f_64 normal_;
  Vec3f_64 rounding_;
  Float64 offset_;
  Float64 slack_;
};

/// A plane's normal with length 1, however long or short it was given.
Vec3f_64 GetUnitNormal(const plugin::Plane& plane);

/// The sides of a box, each positive towards the inside: low x, high x, low y and so on.
std::vector<PlaneDistance> GetSides(const Bounds& box, const cont::CoordinateSystem& points);

/// The distance of each point from a plane, or how deep it lies in a sphere.
cont::ArrayHandle<Float64> Measure(const PlaneDistance& plane, const cont::CoordinateSystem& points);
cont::ArrayHandle<Float64> Measure(const plugin::Sphere& sphere, const cont::CoordinateSystem& points);

/// The distance of each of a mesh's points from a plane. It is also zero where the coordinates were worked
/// out in single precision, and only that keeps a point off the plane, as at the seam of an O-grid.
cont::ArrayHandle<Float64> Measure(const PlaneDistance& plane, const cont::DataSet& mesh);

}  // namespace vizlet::cut
