#include "common/Distance.h"

#include <vizlet/cont/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::cut {
namespace {

struct MeasurePlane : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut distances);

  PlaneDistance Plane;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Float64& distance) const { distance = Plane(point); }
};

struct MeasureSphere : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut depths);
  static constexpr bool HasVectorVariants = false;

  plugin::Sphere Sphere;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Float64& depth) const {
    depth = Sphere.Radius - Magnitude(point - Sphere.Center);
  }
};

}  // namespace

PlaneDistance::PlaneDistance(const plugin::Plane& plane, const cont::CoordinateSystem& points, Float64 offset)
    : origin_(plane.Origin), normal_(GetUnitNormal(plane)), offset_(offset) {
  constexpr Float64 fewSteps = 4 * std::numeric_limits<Float64>::epsilon();
  const bool isSingle = points.GetComponentType() == cont::ScalarType::Float32;
  rounding_ = Abs(normal_) * (isSingle ? Float64{std::numeric_limits<Float32>::epsilon()} : fewSteps);
  // A uniform grid's point near zero is the difference of larger numbers, and has their rounding.
  const bool isUniform = points.GetKind() == cont::CoordinatesKind::Uniform;
  const Vec3f_64 large = Abs(origin_) + (isUniform ? Abs(points.GetUniformGrid().Origin) : Vec3f_64(0));
  slack_ = fewSteps * (Dot(Abs(normal_), large) + Abs(offset));
}

Vec3f_64 GetUnitNormal(const plugin::Plane& plane) {
  const Vec3f_64 size = Abs(plane.Normal);
  const Vec3f_64 scaled = plane.Normal / Max(size[0], Max(size[1], size[2]));
  return scaled / Magnitude(scaled);
}

std::vector<PlaneDistance> GetSides(const Bounds& box, const cont::CoordinateSystem& points) {
  std::vector<PlaneDistance> sides;
  sides.reserve(6);
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const Vec3f_64 inwards(axis == 0, axis == 1, axis == 2);
    sides.emplace_back(plugin::Plane{box.MinCorner(), inwards}, points);
    sides.emplace_back(plugin::Plane{box.MaxCorner(), -inwards}, points);
  }
  return sides;
}

cont::ArrayHandle<Float64> Measure(const PlaneDistance& plane, const cont::CoordinateSystem& points) {
  cont::ArrayHandle<Float64> distances;
  cont::Invoker{}(MeasurePlane{{}, plane}, points.GetPoints(), distances);
  return distances;
}

cont::ArrayHandle<Float64> Measure(const plugin::Sphere& sphere, const cont::CoordinateSystem& points) {
  cont::ArrayHandle<Float64> depths;
  cont::Invoker{}(MeasureSphere{{}, sphere}, points.GetPoints(), depths);
  return depths;
}

}  // namespace vizlet::cut
