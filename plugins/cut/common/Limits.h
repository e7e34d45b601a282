// The parameters `min` and `max`, either of which may be left out.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::cut {

inline plugin::Parameter MinParameter() {
  return {"min", plugin::ParameterKind::Number, "The least value to keep; by default there is no limit."};
}
inline plugin::Parameter MaxParameter() {
  return {"max", plugin::ParameterKind::Number, "The greatest value to keep; by default there is no limit."};
}

/// The closed range, infinite at an end that was left out. Refuses one that is the wrong way round.
inline Range GetLimits(const plugin::Arguments& arguments) {
  constexpr Float64 infinity = std::numeric_limits<Float64>::infinity();
  const Range limits(arguments.IsGiven("min") ? arguments.GetNumber("min") : -infinity,
                     arguments.IsGiven("max") ? arguments.GetNumber("max") : infinity);
  if (limits.Min > limits.Max) {
    throw cont::ErrorUsage("min=" + arguments.GetText("min") + " is above max=" + arguments.GetText("max") +
                           ", so nothing lies between; swap them");
  }
  return limits;
}

}  // namespace vizlet::cut
