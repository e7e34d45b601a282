#pragma once

#include <vizlet/core/Range.h>
#include <vizlet/core/Vec.h>

namespace vizlet {

/// A box with sides along the axes. It starts empty and grows with `Include`.
struct Bounds {
  Range X;
  Range Y;
  Range Z;

  Bounds() = default;
  VIZLET_EXEC constexpr Bounds(const Range& x, const Range& y, const Range& z) : X(x), Y(y), Z(z) {}
  VIZLET_EXEC constexpr Bounds(Arithmetic auto minX, Arithmetic auto maxX, Arithmetic auto minY,
                               Arithmetic auto maxY, Arithmetic auto minZ, Arithmetic auto maxZ)
      : X(minX, maxX), Y(minY, maxY), Z(minZ, maxZ) {}
  template <Arithmetic T>
  VIZLET_EXEC constexpr Bounds(const Vec<T, 3>& min, const Vec<T, 3>& max)
      : X(min[0], max[0]), Y(min[1], max[1]), Z(min[2], max[2]) {}
  /// Takes the six limits in the order above.
  template <Arithmetic T>
  VIZLET_EXEC constexpr explicit Bounds(const T* limits)
      : Bounds(limits[0], limits[1], limits[2], limits[3], limits[4], limits[5]) {}

  VIZLET_EXEC constexpr bool IsNonEmpty() const { return X.IsNonEmpty() && Y.IsNonEmpty() && Z.IsNonEmpty(); }
  template <Arithmetic T>
  VIZLET_EXEC constexpr bool Contains(const Vec<T, 3>& point) const {
    return X.Contains(point[0]) && Y.Contains(point[1]) && Z.Contains(point[2]);
  }
  VIZLET_EXEC constexpr Float64 Volume() const { return X.Length() * Y.Length() * Z.Length(); }
  /// The area of the box seen along z.
  VIZLET_EXEC constexpr Float64 Area() const { return X.Length() * Y.Length(); }
  VIZLET_EXEC constexpr Vec3f_64 Center() const { return {X.Center(), Y.Center(), Z.Center()}; }
  VIZLET_EXEC constexpr Vec3f_64 MinCorner() const { return {X.Min, Y.Min, Z.Min}; }
  VIZLET_EXEC constexpr Vec3f_64 MaxCorner() const { return {X.Max, Y.Max, Z.Max}; }

  template <Arithmetic T>
  VIZLET_EXEC constexpr void Include(const Vec<T, 3>& point) {
    Include(Bounds(point, point));
  }
  VIZLET_EXEC constexpr void Include(const Bounds& other) { *this = Union(other); }
  VIZLET_EXEC constexpr Bounds Union(const Bounds& other) const {
    return {X + other.X, Y + other.Y, Z + other.Z};
  }
  VIZLET_EXEC constexpr Bounds operator+(const Bounds& other) const { return Union(other); }
  VIZLET_EXEC constexpr Bounds Intersection(const Bounds& other) const {
    return {X.Intersection(other.X), Y.Intersection(other.Y), Z.Intersection(other.Z)};
  }
  bool operator==(const Bounds&) const = default;
};

/// Prints the three ranges.
template <typename Char, typename Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Bounds& bounds) {
  return out << "{ X:" << bounds.X << ", Y:" << bounds.Y << ", Z:" << bounds.Z << " }";
}

}  // namespace vizlet
