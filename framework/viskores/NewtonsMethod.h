#pragma once

#include <vizlet/core/Matrix.h>

namespace vizlet {

/// Where `NewtonsMethod` ended.
template <typename T, IdComponent Size>
struct NewtonsMethodResult {
  /// False if a Jacobian was singular.
  bool Valid;
  bool Converged;
  Vec<T, Size> Solution;
};

/// Seeks the `x` for which `function(x)` is `target`, until no component moves by `tolerance` or more.
/// Entry `(i, j)` of `jacobian(x)` is the derivative of output `i` by input `j`.
VIZLET_SUPPRESS_EXEC_WARNINGS
template <std::floating_point T, IdComponent Size, typename Jacobian, typename Function>
VIZLET_EXEC NewtonsMethodResult<T, Size> NewtonsMethod(Jacobian jacobian, Function function,
                                                       Vec<T, Size> target,
                                                       Vec<T, Size> guess = Vec<T, Size>(0),
                                                       T tolerance = static_cast<T>(1e-3),
                                                       IdComponent mostSteps = 10) {
  NewtonsMethodResult<T, Size> result{false, false, guess};
  while (mostSteps-- > 0 && !result.Converged) {
    const Vec<T, Size> step = SolveLinearSystem<T, Size>(jacobian(result.Solution),
                                                         target - function(result.Solution), result.Valid);
    if (!result.Valid) break;
    result.Solution += step;
    result.Converged = true;
    for (IdComponent i = 0; i < Size; ++i) result.Converged = result.Converged && Abs(step[i]) < tolerance;
  }
  return result;
}

}  // namespace vizlet
