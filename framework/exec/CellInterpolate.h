#pragma once

#include <vizlet/exec/detail/CellFrame.h>

namespace vizlet::exec {

// Like the other cell functions, these take a shape tag of either kind and give zero when they fail.

/// The value at the parametric coordinates `at`, from the values at the cell's points.
template <VecLike Values, std::floating_point P, CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellInterpolate(const Values& values, const Vec<P, 3>& at, Shape shape,
                                      typename Values::ComponentType& result) {
  using T = typename Values::ComponentType;
  const IdComponent count = values.GetNumberOfComponents();
  const ErrorCode code = CheckCell(shape.Id, count);
  detail::Widened<Values> sum{};
  if (code == ErrorCode::Success) {
    const detail::ShapeFunctions functions(SimplestShape(shape.Id, count), count, at);
    if constexpr (std::is_integral_v<typename VecTraits<T>::BaseComponentType>) {
      // Weights that add up to just under 1 would turn a constant into the integer below it.
      sum = detail::WideValue(values, functions.First) + detail::Expand(values, functions).Offset;
    } else {
      for (IdComponent point = functions.First; point < functions.End; ++point)
        sum += detail::WideValue(values, point) * functions(point).Value;
    }
  }
  result = static_cast<T>(sum);
  return code;
}

/// The derivatives of that value by x, y and z. In a line or surface, the gradient lies in the cell.
template <VecLike Values, VecLike Points, std::floating_point P, CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellDerivative(const Values& values, const Points& points, const Vec<P, 3>& at,
                                     Shape shape, Vec<typename Values::ComponentType, 3>& result) {
  result = Vec<typename Values::ComponentType, 3>{};
  const IdComponent count = values.GetNumberOfComponents();
  VIZLET_RETURN_ON_ERROR(CheckCell(shape.Id, count));
  if (points.GetNumberOfComponents() != count) return ErrorCode::InvalidNumberOfPoints;
  const UInt8 simplest = SimplestShape(shape.Id, count);
  // A pyramid's gradient is the same all along a ray from its apex, where the formula would be 0 / 0.
  const detail::ShapeFunctions functions(simplest, count,
                                         Vec3f_64(at[0], at[1], simplest == CELL_SHAPE_PYRAMID ? 0 : at[2]));
  Vec<Vec3f_64, 3> gradients;
  if (!InvertFrame(detail::Expand(points, functions).Slopes, CellShapeDimension(simplest), gradients)) {
    return CellShapeDimension(simplest) == 1 ? ErrorCode::Success : ErrorCode::MatrixFactorizationFailed;
  }
  const auto slopes = detail::Expand(values, functions).Slopes;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    detail::Widened<Values> sum{};
    for (IdComponent k = 0; k < 3; ++k) sum += slopes[k] * gradients[k][axis];
    result[axis] = static_cast<typename Values::ComponentType>(sum);
  }
  return ErrorCode::Success;
}

}  // namespace vizlet::exec
