#include "common/Distance.h"

#include "common/Cells.h"

namespace vizlet::cut {
namespace {

struct MeasurePlane : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut distances);
  static constexpr bool HasVectorVariants = true;

  PlaneDistance Plane;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Float64& distance) const { distance = Plane(point); }
};

struct MeasureSphere : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut depths);

  plugin::Sphere Sphere;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Float64& depth) const {
    depth = Sphere.Radius - Magnitude(point - Sphere.Center);
  }
};

/// How far from 0 single-precision arithmetic may leave a coordinate, for each unit of the others.
constexpr Float64 SingleNoise = 0x1p-20;

VIZLET_EXEC bool MayBeNoise(Float64 distance, const Vec3f_64& point) {
  return distance != 0 && Abs(distance) <= SingleNoise * ReduceSum(Abs(point));
}

struct ListNoise : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn distances, FieldIn points, EmitOut found);

  VIZLET_EXEC void operator()(Float64 distance, const Vec3f_64& point, auto& found) const {
    if (MayBeNoise(distance, point)) found(true);
  }
};

/// A thin layer of cells, or a mesh far from the origin, has real distances that are as small as noise. They
/// are told from it by the size of the cells.
struct ListPointsOnPlane : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint distances, FieldInPoint points, EmitOut found);
  using ExecutionSignature = void(PointIndices, _2, _3, _4);

  VIZLET_EXEC void operator()(const auto& ids, const auto& distances, const auto& points, auto& found) const {
    Float64 height = 0;
    for (const Float64 distance : distances) height = Max(height, Abs(distance));
    for (IdComponent i = 0; i < ids.GetNumberOfComponents(); ++i) {
      if (Abs(distances[i]) < 2e-4 * height && MayBeNoise(distances[i], points[i])) found(Id{ids[i]});
    }
  }
};

}  // namespace

PlaneDistance::PlaneDistance(const plugin::Plane& plane, const cont::CoordinateSystem& points, Float64 offset)
    : origin_(plane.Origin), normal_(GetUnitNormal(plane)), offset_(offset) {
  constexpr Float64 fewSteps = 4 * std::numeric_limits<Float64>::epsilon();
  const bool isSingle = points.GetComponentType() == cont::ScalarType::Float32;
  // A coordinate that should be 0, such as r sin(2 pi), has the rounding of the others.
  rounding_ = Abs(normal_) * (isSingle ? Float64{std::numeric_limits<Float32>::epsilon()} : 0) +
              Vec3f_64(4 * fewSteps);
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

cont::ArrayHandle<Float64> Measure(const PlaneDistance& plane, const cont::DataSet& mesh) {
  const cont::CoordinateSystem& points = mesh.GetCoordinateSystem();
  cont::ArrayHandle<Float64> distances = Measure(plane, points);
  if (points.GetComponentType() != cont::ScalarType::Float32 ||
      points.GetKind() != cont::CoordinatesKind::Explicit || mesh.GetNumberOfCells() == 0)
    return distances;
  const cont::Invoker invoke;
  cont::ArrayHandle<bool> noise;
  invoke(ListNoise{}, distances, points.GetPoints(), noise);
  if (noise.GetNumberOfValues() == 0) return distances;
  cont::ArrayHandle<Id> onPlane;
  invoke(ListPointsOnPlane{}, mesh.GetCellSet(), distances, points.GetPoints(), onPlane);
  cont::Algorithm::Sort(onPlane);
  cont::Algorithm::Unique(onPlane);
  cont::StoreOnDevice(cont::ArrayHandleConstant(0.0, onPlane.GetNumberOfValues()),
                      cont::make_ArrayHandlePermutation(onPlane, distances));
  return distances;
}

cont::ArrayHandle<Float64> Measure(const plugin::Sphere& sphere, const cont::CoordinateSystem& points) {
  cont::ArrayHandle<Float64> depths;
  cont::Invoker{}(MeasureSphere{{}, sphere}, points.GetPoints(), depths);
  return depths;
}

}  // namespace vizlet::cut
