#pragma once

#include <vizlet/core/Math.h>

namespace vizlet {

/// The indices from `Min` up to, but without, `Max`.
struct RangeId {
  Id Min = 0;
  Id Max = 0;

  RangeId() = default;
  VIZLET_EXEC constexpr RangeId(Id min, Id max) : Min(min), Max(max) {}

  VIZLET_EXEC constexpr bool IsNonEmpty() const { return Min < Max; }
  VIZLET_EXEC constexpr bool Contains(Id index) const { return Min <= index && index < Max; }
  VIZLET_EXEC constexpr Id Length() const { return Max - Min; }
  VIZLET_EXEC constexpr Id Center() const { return (Min + Max) / 2; }

  /// Grows to hold more indices.
  VIZLET_EXEC constexpr void Include(Id index) { Include({index, index + 1}); }
  VIZLET_EXEC constexpr void Include(const RangeId& other) { *this = Union(other); }
  VIZLET_EXEC constexpr RangeId Union(const RangeId& other) const {
    return {vizlet::Min(Min, other.Min), vizlet::Max(Max, other.Max)};
  }
  VIZLET_EXEC constexpr RangeId operator+(const RangeId& other) const { return Union(other); }
  bool operator==(const RangeId&) const = default;
};

/// A box of indices into a grid.
struct RangeId3 {
  RangeId X;
  RangeId Y;
  RangeId Z;

  RangeId3() = default;
  VIZLET_EXEC constexpr RangeId3(const RangeId& x, const RangeId& y, const RangeId& z) : X(x), Y(y), Z(z) {}
  VIZLET_EXEC constexpr RangeId3(Id minX, Id maxX, Id minY, Id maxY, Id minZ, Id maxZ)
      : X(minX, maxX), Y(minY, maxY), Z(minZ, maxZ) {}
  VIZLET_EXEC constexpr RangeId3(const Id3& min, const Id3& max)
      : X(min[0], max[0]), Y(min[1], max[1]), Z(min[2], max[2]) {}

  VIZLET_EXEC constexpr const RangeId& operator[](IdComponent axis) const {
    return axis == 0 ? X : axis == 1 ? Y : Z;
  }
  VIZLET_EXEC constexpr RangeId& operator[](IdComponent axis) { return axis == 0 ? X : axis == 1 ? Y : Z; }
  VIZLET_EXEC constexpr bool IsNonEmpty() const { return X.IsNonEmpty() && Y.IsNonEmpty() && Z.IsNonEmpty(); }
  VIZLET_EXEC constexpr bool Contains(const Id3& index) const {
    return X.Contains(index[0]) && Y.Contains(index[1]) && Z.Contains(index[2]);
  }
  VIZLET_EXEC constexpr Id3 Dimensions() const { return {X.Length(), Y.Length(), Z.Length()}; }
  VIZLET_EXEC constexpr Id3 Center() const { return {X.Center(), Y.Center(), Z.Center()}; }

  /// Grows to hold more indices.
  VIZLET_EXEC constexpr void Include(const Id3& index) { Include(RangeId3(index, index + Id3(1))); }
  VIZLET_EXEC constexpr void Include(const RangeId3& other) { *this = Union(other); }
  VIZLET_EXEC constexpr RangeId3 Union(const RangeId3& other) const {
    return {X + other.X, Y + other.Y, Z + other.Z};
  }
  VIZLET_EXEC constexpr RangeId3 operator+(const RangeId3& other) const { return Union(other); }
  bool operator==(const RangeId3&) const = default;
};

/// Prints `[min..max)`, and three of them for a box.
template <typename Char, typename Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const RangeId& range) {
  return out << "[" << range.Min << ".." << range.Max << ")";
}
template <typename Char, typename Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const RangeId3& box) {
  return out << "{ X:" << box.X << ", Y:" << box.Y << ", Z:" << box.Z << " }";
}

}  // namespace vizlet
