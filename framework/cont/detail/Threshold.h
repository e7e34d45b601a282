#pragma once

#include <vizlet/core/Types.h>

namespace vizlet::cont::detail {

/// A level in the values' own type, so that the comparison is exact and needs no conversion.
template <Arithmetic T>
struct Threshold {
  /// The least value that is above.
  T Least;
  /// The value that equals the level, if `CanTie`.
  T Tied;
  bool CanTie;
  /// The level is above every value that the type has.
  bool NoneAbove = false;
};

}  // namespace vizlet::cont::detail
