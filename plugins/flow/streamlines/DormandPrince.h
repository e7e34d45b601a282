#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::flow {

/// The last of the seven stages of Dormand and Prince's Runge-Kutta pair of orders 5 and 4. It is taken at
/// the step's end.
inline constexpr IdComponent LastStage = 6;

/// The mean slope that leads to a stage, from those of the stages before it. Past the last, the difference
/// between the two orders.
VIZLET_EXEC inline Vec4f_64 CombineSlopes(const Vec<Vec4f_64, LastStage + 1>& slopes, IdComponent stage) {
  static constexpr Float64 tableau[8][7] = {
      {},
      {1.0 / 5},
      {3.0 / 40, 9.0 / 40},
      {44.0 / 45, -56.0 / 15, 32.0 / 9},
      {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
      {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
      {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
      {71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40}};
  Vec4f_64 sum(0);
  for (IdComponent i = 0; i < stage; ++i) sum += slopes[i] * tableau[stage][i];
  return sum;
}

/// What to multiply a step by, whose error was so many times the allowed one.
VIZLET_EXEC inline Float64 ChooseStepChange(Float64 error) {
  return error > 0 ? Clamp(0.9 * Pow(error, -0.2), 0.2, 4) : 4;
}

/// The part of a slope that is in space.
VIZLET_EXEC inline Vec3f_64 GetWay(const Vec4f_64& slope) { return {slope[0], slope[1], slope[2]}; }

/// The longest way through a box along a unit direction, so that flow along a thin layer takes long steps.
VIZLET_EXEC inline Float64 GetLengthAlong(const Vec3f_64& sides, const Vec3f_64& direction) {
  const Vec3f_64 rates = Abs(direction) / Max(sides, Vec3f_64(1e-6 * Magnitude(sides)));
  return 1 / Max(rates[0], Max(rates[1], rates[2]));
}

}  // namespace vizlet::flow
