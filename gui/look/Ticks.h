#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <QString>

#include <vizlet/core/Range.h>

namespace vizlet::gui {

/// How values are spread along a legend or an axis.
struct Scale {
  /// Above zero if it is logarithmic.
  Range Values;
  bool IsLogarithmic = false;

  /// 0 for the least value and 1 for the greatest; 0.5 if they are the same. NaN stays NaN.
  Float64 PositionOf(Float64 value) const {
    if (Values.Length() == 0) return 0.5 + 0 * value;
    if (!IsLogarithmic) return (value / 2 - Values.Min / 2) / (Values.Max / 2 - Values.Min / 2);
    return std::log(std::max(value, 0.0) / Values.Min) / std::log(Values.Max / Values.Min);
  }
  /// The inverse.
  Float64 ValueAt(Float64 position) const;
  bool operator==(const Scale&) const = default;
};

/// A value on a scale, and how it is written.
struct Tick {
  Float64 Value;
  QString Text;
};

/// At least about `count` round numbers on a scale, rising, with digits enough to tell them apart.
std::vector<Tick> ChooseRoundTicks(const Scale& scale, int count);

/// The ends of a scale, and round numbers between them.
std::vector<Tick> ChooseTicks(const Scale& scale);

}  // namespace vizlet::gui
