#pragma once

#include <vizlet/core/Matrix.h>

namespace vizlet {

namespace detail {

template <typename T>
VIZLET_EXEC Vec<T, 3> TransformHomogeneous(const Matrix<T, 4, 4>& matrix, const Vec<T, 3>& vec, T last) {
  const Vec<T, 4> column(vec[0], vec[1], vec[2], last);
  return {Dot(matrix[0], column), Dot(matrix[1], column), Dot(matrix[2], column)};
}

}  // namespace detail

/// Applies an affine transform to a point, or to a direction, which translation leaves alone.
template <typename T>
VIZLET_EXEC Vec<T, 3> Transform3DPoint(const Matrix<T, 4, 4>& matrix, const Vec<T, 3>& point) {
  return detail::TransformHomogeneous(matrix, point, T{1});
}
template <typename T>
VIZLET_EXEC Vec<T, 3> Transform3DVector(const Matrix<T, 4, 4>& matrix, const Vec<T, 3>& direction) {
  return detail::TransformHomogeneous(matrix, direction, T{0});
}
/// Applies a projective transform to a point.
template <typename T>
VIZLET_EXEC Vec<T, 3> Transform3DPointPerspective(const Matrix<T, 4, 4>& matrix, const Vec<T, 3>& point) {
  return Transform3DPoint(matrix, point) / Dot(matrix[3], Vec<T, 4>(point[0], point[1], point[2], 1));
}

/// The transform that stretches along each axis.
template <typename T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DScale(const Vec<T, 3>& factors) {
  Matrix<T, 4, 4> matrix = MatrixIdentity<T, 4>();
  for (IdComponent axis = 0; axis < 3; ++axis) matrix(axis, axis) = factors[axis];
  return matrix;
}
template <Arithmetic T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DScale(T x, T y, T z) {
  return Transform3DScale(Vec<T, 3>(x, y, z));
}
template <Arithmetic T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DScale(T factor) {
  return Transform3DScale(Vec<T, 3>(factor));
}

/// The transform that moves every point alike.
template <typename T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DTranslate(const Vec<T, 3>& shift) {
  Matrix<T, 4, 4> matrix = MatrixIdentity<T, 4>();
  for (IdComponent axis = 0; axis < 3; ++axis) matrix(axis, 3) = shift[axis];
  return matrix;
}
template <Arithmetic T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DTranslate(T x, T y, T z) {
  return Transform3DTranslate(Vec<T, 3>(x, y, z));
}

/// The transform that turns anticlockwise, as seen from the tip of an axis through the origin.
template <std::floating_point T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DRotate(T degrees, const Vec<T, 3>& axis) {
  const Vec<T, 3> unit = Normal(axis);
  const T angle = degrees * Pi_180<T>();
  Matrix<T, 4, 4> matrix = MatrixIdentity<T, 4>();
  for (IdComponent column = 0; column < 3; ++column) {
    const Vec<T, 3> from(column == 0, column == 1, column == 2);
    const Vec<T, 3> along = unit * unit[column];
    const Vec<T, 3> to = along + (from - along) * Cos(angle) + Cross(unit, from) * Sin(angle);
    MatrixSetColumn(matrix, column, Vec<T, 4>(to[0], to[1], to[2], 0));
  }
  return matrix;
}
template <std::floating_point T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DRotate(T degrees, T x, T y, T z) {
  return Transform3DRotate(degrees, Vec<T, 3>(x, y, z));
}
template <std::floating_point T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DRotateX(T degrees) {
  return Transform3DRotate<T>(degrees, 1, 0, 0);
}
template <std::floating_point T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DRotateY(T degrees) {
  return Transform3DRotate<T>(degrees, 0, 1, 0);
}
template <std::floating_point T>
VIZLET_EXEC Matrix<T, 4, 4> Transform3DRotateZ(T degrees) {
  return Transform3DRotate<T>(degrees, 0, 0, 1);
}

}  // namespace vizlet
