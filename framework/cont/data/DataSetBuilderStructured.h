#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

// The builders of grids. A grid has as many dimensions as it has axes with more than one point.

/// Makes grids of evenly spaced points, in `FloatDefault` as Viskores does. For double precision, give
/// `DataSet` a `CoordinateSystem` of a `UniformGrid`.
struct VIZLET_EXPORT DataSetBuilderUniform {
  static DataSet Create(const Id3& points, const Vec3f& origin, const Vec3f& spacing,
                        const std::string& name = "coords");
  static DataSet Create(const Id2& points, const Vec2f& origin, const Vec2f& spacing,
                        const std::string& name = "coords") {
    return Create(Id3(points[0], points[1], 1), Vec3f(origin[0], origin[1], 0),
                  Vec3f(spacing[0], spacing[1], 1), name);
  }
  template <Arithmetic T>
  static DataSet Create(Id points, T origin, T spacing, const std::string& name = "coords") {
    return Create(Id3(points, 1, 1), Vec3f(origin, 0, 0), Vec3f(spacing, 1, 1), name);
  }

  /// The same with the points at whole numbers from 0.
  static DataSet Create(const Id3& points, const std::string& name = "coords") {
    return Create(points, Vec3f(0), Vec3f(1), name);
  }
  template <std::integral T>
  static DataSet Create(const Vec<T, 2>& points, const std::string& name = "coords") {
    return Create(Id3(points[0], points[1], 1), name);
  }
  template <std::integral T>
  static DataSet Create(T points, const std::string& name = "coords") {
    return Create(Id3(points, 1, 1), name);
  }
};

namespace detail {

/// Values that a builder takes as a vector or as any array.
struct GivenValues : UnknownArrayHandle {
  GivenValues(const UnknownArrayHandle& values) : UnknownArrayHandle(values) {}
  template <typename T, typename Tag>
  GivenValues(const ArrayHandle<T, Tag>& values) : UnknownArrayHandle(values) {}
  template <NumericValue T>
  GivenValues(std::initializer_list<T> values) : UnknownArrayHandle(make_ArrayHandle(values)) {}
  template <NumericValue T>
  GivenValues(const std::vector<T>& values) : UnknownArrayHandle(make_ArrayHandle(values, CopyFlag::On)) {}
};

/// The points with these coordinates, in `Real`. An empty `y` or `z` stands for zeros.
template <typename Real, typename T>
std::vector<Vec<Real, 3>> JoinCoordinates(const std::vector<T>& x, const std::vector<T>& y,
                                          const std::vector<T>& z) {
  if ((!y.empty() && y.size() != x.size()) || (!z.empty() && z.size() != x.size())) {
    throw ErrorBadValue("cannot make points of " + std::to_string(x.size()) + " x, " +
                        std::to_string(y.size()) + " y and " + std::to_string(z.size()) +
                        " z coordinates; give as many of each");
  }
  std::vector<Vec<Real, 3>> points(x.size());
  for (std::size_t i = 0; i < x.size(); ++i)
    points[i] = Vec<Real, 3>(x[i], y.empty() ? T{} : y[i], z.empty() ? T{} : z[i]);
  return points;
}

}  // namespace detail

/// Makes grids from the places of their planes along each axis, in `FloatDefault` as Viskores does.
struct VIZLET_EXPORT DataSetBuilderRectilinear {
  using Axis = detail::GivenValues;

  static DataSet Create(const Axis& x, const Axis& y, const Axis& z, const std::string& name = "coords");
  static DataSet Create(const Axis& x, const Axis& y, const std::string& name = "coords");
  static DataSet Create(const Axis& x, const std::string& name = "coords");

  /// The same from lengths and pointers.
  template <Arithmetic T>
  static DataSet Create(Id nx, Id ny, Id nz, const T* x, const T* y, const T* z,
                        const std::string& name = "coords") {
    return Create(std::vector<T>(x, x + nx), std::vector<T>(y, y + ny), std::vector<T>(z, z + nz), name);
  }
  template <Arithmetic T>
  static DataSet Create(Id nx, Id ny, const T* x, const T* y, const std::string& name = "coords") {
    return Create(std::vector<T>(x, x + nx), std::vector<T>(y, y + ny), name);
  }
  template <Arithmetic T>
  static DataSet Create(Id nx, const T* x, const std::string& name = "coords") {
    return Create(std::vector<T>(x, x + nx), name);
  }
};

/// Makes grids whose points are each given, with the first index running fastest.
struct VIZLET_EXPORT DataSetBuilderCurvilinear {
  using Points = detail::GivenValues;

  static DataSet Create(const Points& points, const Id3& dimensions, const std::string& name = "coords");
  template <std::same_as<Id2> Dimensions>
  static DataSet Create(const Points& points, const Dimensions& dimensions,
                        const std::string& name = "coords") {
    return Create(points, Id3(dimensions[0], dimensions[1], 1), name);
  }
  template <ArrayHandleType Array>
  static DataSet Create(const Array& points, const std::string& name = "coords") {
    return Create(points, Id3(points.GetNumberOfValues(), 1, 1), name);
  }

  /// The same from each coordinate on its own.
  template <Arithmetic T>
  static DataSet Create(const std::vector<T>& x, const std::vector<T>& y, const std::vector<T>& z,
                        const Id3& dimensions, const std::string& name = "coords") {
    return Create(detail::JoinCoordinates<T>(x, y, z), dimensions, name);
  }
  template <Arithmetic T>
  static DataSet Create(const std::vector<T>& x, const std::vector<T>& y, const Id2& dimensions,
                        const std::string& name = "coords") {
    return Create(detail::JoinCoordinates<T>(x, y, {}), dimensions, name);
  }
  template <Arithmetic T>
  static DataSet Create(const std::vector<T>& x, const std::string& name = "coords") {
    return Create(detail::JoinCoordinates<T>(x, {}, {}), Id3(x.size(), 1, 1), name);
  }
};

}  // namespace vizlet::cont
