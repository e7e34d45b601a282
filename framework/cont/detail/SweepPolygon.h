#pragma once

#include <optional>
#include <span>
#include <vector>

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont::detail {

/// 1 where the way from `a` through `b` to `c` turns left, -1 for right, and 0 if it is as good as straight.
inline int FindTurn(const Vec2f_64& a, const Vec2f_64& b, const Vec2f_64& c) {
  const Vec2f_64 in = b - a;
  const Vec2f_64 out = c - b;
  const Float64 area = in[0] * out[1] - in[1] * out[0];
  if (area * area <= 1e-14 * MagnitudeSquared(in) * MagnitudeSquared(out)) return 0;
  return area > 0 ? 1 : -1;
}

/// The triangles of an anticlockwise polygon, in time `n log n`. Nothing if it crosses itself.
std::optional<std::vector<Id3>> SweepPolygon(std::span<const Vec2f_64> corners);

}  // namespace vizlet::cont::detail
