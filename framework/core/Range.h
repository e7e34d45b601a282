#pragma once

#include <iosfwd>
#include <limits>

#include <vizlet/core/Types.h>

namespace vizlet {

/// A closed interval. It starts empty and grows with `Include`.
struct Range {
  Float64 Min = std::numeric_limits<Float64>::infinity();
  Float64 Max = -std::numeric_limits<Float64>::infinity();

  Range() = default;
  VIZLET_EXEC constexpr Range(Arithmetic auto min, Arithmetic auto max)
      : Min(static_cast<Float64>(min)), Max(static_cast<Float64>(max)) {}

  VIZLET_EXEC constexpr bool IsNonEmpty() const { return Min <= Max; }
  VIZLET_EXEC constexpr bool Contains(Arithmetic auto value) const {
    return Min <= static_cast<Float64>(value) && static_cast<Float64>(value) <= Max;
  }
  /// 0 when empty.
  VIZLET_EXEC constexpr Float64 Length() const { return IsNonEmpty() ? Max - Min : 0; }
  /// NaN when empty.
  VIZLET_EXEC constexpr Float64 Center() const {
    return IsNonEmpty() ? Min / 2 + Max / 2 : __builtin_nan("");
  }

  /// Grows to hold the value. A NaN changes nothing.
  VIZLET_EXEC constexpr void Include(Arithmetic auto value) { Include(Range(value, value)); }
  VIZLET_EXEC constexpr void Include(const Range& other) {
    if (!other.IsNonEmpty()) return;
    Min = other.Min < Min ? other.Min : Min;
    Max = other.Max > Max ? other.Max : Max;
  }

  VIZLET_EXEC constexpr Range Union(const Range& other) const {
    Range both = *this;
    both.Include(other);
    return both;
  }
  VIZLET_EXEC constexpr Range operator+(const Range& other) const { return Union(other); }
  VIZLET_EXEC constexpr Range Intersection(const Range& other) const {
    return {other.Min > Min ? other.Min : Min, other.Max < Max ? other.Max : Max};
  }
  bool operator==(const Range&) const = default;
};

/// Prints `[min..max]`.
template <typename Char, typename Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Range& range) {
  return out << "[" << range.Min << ".." << range.Max << "]";
}

}  // namespace vizlet
