#pragma once

#include <concepts>

#include <vizlet/core/Math.h>
#include <vizlet/exec/ArrayPortal.h>
#include <vizlet/exec/ConnectivityExplicit.h>

namespace vizlet::exec {

/// A mesh's points in consecutive shares, with the cells that touch each. A task that takes one share, goes
/// through its cells and writes only to its own points needs no atomics, and meets each point's cells in
/// rising order however many shares there are. `cont::PointShares` makes it.
struct PointShares {
  static constexpr bool IsReadOnly = true;
  static constexpr int ScaleBits = 48;

  Id Points = 0;
  /// The shares for each point, in fixed point.
  Id Scale = 1;
  /// A bit for each cell, in as many words, for one share after the other.
  Id Words = 0;
  ArrayPortalBasic<const UInt64> Touches;

  VIZLET_EXEC Id GetShare(Id point) const { return point * Scale >> ScaleBits; }
  /// A share's points end where those of the next begin.
  VIZLET_EXEC Id GetFirstPoint(Id share) const {
    const Id first = ((share << ScaleBits) + Scale - 1) / Scale;
    return first < Points ? first : Points;
  }

  /// Calls `visit(cell)` for the next of a share's cells: few enough that a cancel is seen soon. `cursor`
  /// starts at 0, and is `Words` after the last.
  template <std::invocable<Id> Visit>
  VIZLET_EXEC void VisitSomeCells(Id share, Id& cursor, const Visit& visit) const {
    Id word = cursor;
    for (Id left = 2048; word < Words && left > 0; ++word) {
      UInt64 bits = Touches.Get(share * Words + word);
      left -= bits != 0 ? 1 : 0;
      for (; bits != 0; bits &= bits - 1) visit(word * 64 + CountTrailingZeros(bits));
    }
    cursor = word;
  }
};

/// What a GPU has in their place: there, each point is a share.
struct CellsOfPoints {
  static constexpr bool IsReadOnly = true;

  ConnectivityLinks Links;
  /// Empty where every cell is.
  ArrayPortalBasic<const bool> IsVisible;

  /// Calls `visit(cell)` once for each of a point's cells, in rising order.
  template <std::invocable<Id> Visit>
  VIZLET_EXEC void VisitCells(Id point, const Visit& visit) const {
    const auto cells = Links.GetIndices(point);
    for (IdComponent i = 0; i < cells.GetNumberOfComponents(); ++i) {
      const Id cell = cells[i];
      if ((i == 0 || cell != cells[i - 1]) && (IsVisible.GetNumberOfValues() == 0 || IsVisible.Get(cell)))
        visit(cell);
    }
  }
};

/// One share's part of an array with a value for each point.
template <typename T>
class ShareOf {
public:
  /// `spare` takes what is meant for the points of other shares.
  VIZLET_EXEC ShareOf(const PointShares& shares, Id share, T* values, T& spare)
      : ShareOf(shares.GetFirstPoint(share), shares.GetFirstPoint(share + 1),
                values + shares.GetFirstPoint(share), spare) {}
  /// The points from `first` up to `end`, whose values start at `own`.
  VIZLET_EXEC ShareOf(Id first, Id end, T* own, T& spare)
      : values_(own), spare_(&spare), first_(first), count_(static_cast<UInt64>(end - first)) {}

  /// Whether what is written for this point is kept. Asking only saves work.
  VIZLET_EXEC bool Has(Id point) const { return static_cast<UInt64>(point - first_) < count_; }
  /// It has no branch, which in a mesh of random order could not be predicted.
  VIZLET_EXEC T& operator[](Id point) const {
#if defined(__CUDACC__)
    return *(Has(point) ? values_ + (point - first_) : spare_);
#else
    return *(__builtin_expect_with_probability(Has(point), 1, 0.5) != 0 ? values_ + (point - first_)
                                                                        : spare_);
#endif
  }

private:
  T* values_;
  T* spare_;
  Id first_;
  UInt64 count_;
};

}  // namespace vizlet::exec
