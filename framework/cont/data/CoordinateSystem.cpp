#include <vizlet/cont/data/CoordinateSystem.h>

#include <vizlet/cont/array/ArrayRange.h>

namespace vizlet::cont {
namespace {

template <std::floating_point T>
using Rectilinear = ArrayHandle<Vec<T, 3>, StorageTagRectilinear>;

template <std::floating_point T>
UnknownArrayHandle MakeRectilinear(const UnknownArrayHandle& x, const UnknownArrayHandle& y,
                                   const UnknownArrayHandle& z) {
  const auto axis = [](const UnknownArrayHandle& values) {
    return values.ConvertTo(ScalarTypeOf<T>()).template GetComponents<T>();
  };
  return make_ArrayHandleCartesianProduct(axis(x), axis(y), axis(z));
}

template <std::floating_point T>
UnknownArrayHandle AxisOf(const UnknownArrayHandle& points, IdComponent axis) {
  const auto axes = points.AsArrayHandle<Rectilinear<T>>().GetStorage();
  return Snapshot(axis == 0 ? axes.X : axis == 1 ? axes.Y : axes.Z);
}

UnknownArrayHandle AxisOf(const UnknownArrayHandle& points, IdComponent axis) {
  return points.IsBaseComponentType<Float32>() ? AxisOf<Float32>(points, axis)
                                               : AxisOf<Float64>(points, axis);
}

}  // namespace

CoordinateSystem::CoordinateSystem() : points_(ScalarType::Float32, 3) {}

CoordinateSystem::CoordinateSystem(std::string name, const UnknownArrayHandle& points)
    : name_(std::move(name)) {
  if (points.GetNumberOfComponents() != 3 || !IsNumeric(points.GetComponentType())) {
    throw ErrorBadType("coordinates need three numbers to a point, but the array holds " +
                       points.GetValueTypeName());
  }
  const bool floating = IsFloatingPoint(points.GetComponentType());
  if (points.IsStorageType<StorageTagUniformPoints>()) {
    points_ = points;
  } else if (floating && points.IsStorageType<StorageTagRectilinear>()) {
    points_ = CoordinateSystem({}, AxisOf(points, 0), AxisOf(points, 1), AxisOf(points, 2)).points_;
  } else {
    points_ = floating ? points.Freeze() : points.ConvertTo(ScalarType::Float64);
  }
}

CoordinateSystem::CoordinateSystem(std::string name, const UniformGrid& grid)
    : name_(std::move(name)), points_(ArrayHandleUniformPoints<Float64>(grid)) {}

CoordinateSystem::CoordinateSystem(std::string name, const Id3& dimensions, const Vec3f& origin,
                                   const Vec3f& spacing)
    : name_(std::move(name)), points_(ArrayHandleUniformPointCoordinates(dimensions, origin, spacing)) {}

CoordinateSystem::CoordinateSystem(std::string name, const UnknownArrayHandle& x, const UnknownArrayHandle& y,
                                   const UnknownArrayHandle& z)
    : name_(std::move(name)) {
  const bool single = x.IsValueType<Float32>() && y.IsValueType<Float32>() && z.IsValueType<Float32>();
  points_ = single ? MakeRectilinear<Float32>(x, y, z) : MakeRectilinear<Float64>(x, y, z);
}

CoordinatesKind CoordinateSystem::GetKind() const {
  if (points_.IsStorageType<StorageTagBasic>()) return CoordinatesKind::Explicit;
  return points_.IsStorageType<StorageTagUniformPoints>() ? CoordinatesKind::Uniform
                                                          : CoordinatesKind::Rectilinear;
}

Bounds CoordinateSystem::GetBounds() const {
  if (GetNumberOfPoints() == 0) return {};
  if (GetKind() == CoordinatesKind::Rectilinear) {
    return {ComputeRanges(GetAxis(0))[0], ComputeRanges(GetAxis(1))[0], ComputeRanges(GetAxis(2))[0]};
  }
  if (GetKind() == CoordinatesKind::Explicit) {
    const std::vector<Range> ranges = ComputeRanges(points_);
    return {ranges[0], ranges[1], ranges[2]};
  }
  const UniformGrid grid = GetUniformGrid();
  Bounds bounds;
  for (Id corner = 0; corner < 8; ++corner)
    bounds.Include(grid.Locate(exec::LogicalIndex(corner, Id3(2)) * (grid.Dimensions - Id3(1))));
  return bounds;
}

UncertainArrayHandle<TypeListFieldVec3, StorageListCoordinates> CoordinateSystem::GetData() const {
  if (GetKind() == CoordinatesKind::Rectilinear) return CoordinateSystem({}, points_).points_;
  return GetKind() == CoordinatesKind::Explicit ? points_.Freeze() : points_;
}

ArrayHandle<Vec3f_64, StorageTagAnyPoints> CoordinateSystem::GetPoints() const {
  return ArrayHandle<Vec3f_64, StorageTagAnyPoints>(Storage<Vec3f_64, StorageTagAnyPoints>(*this));
}

ArrayHandle<Vec3f, StorageTagAnyPoints> CoordinateSystem::GetDataAsMultiplexer() const {
  return ArrayHandle<Vec3f, StorageTagAnyPoints>(Storage<Vec3f, StorageTagAnyPoints>(*this));
}

UniformGrid CoordinateSystem::GetUniformGrid() const {
  if (points_.IsBaseComponentType<Float32>())
    return points_.AsArrayHandle<ArrayHandleUniformPoints<Float32>>().GetStorage().Grid;
  return points_.AsArrayHandle<ArrayHandleUniformPoints<Float64>>().GetStorage().Grid;
}

UnknownArrayHandle CoordinateSystem::GetAxis(IdComponent axis) const { return AxisOf(points_, axis); }

}  // namespace vizlet::cont
