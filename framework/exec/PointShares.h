#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include <vizlet/core/Math.h>
#include <vizlet/exec/ArrayPortal.h>
#include <vizlet/exec/ConnectivityExplicit.h>

namespace vizlet::exec {

/// A mesh's points in shares, with the cells that touch each. A task that takes one share, goes through its
/// cells and writes only to its own points needs no atomics, and meets each point's cells in rising order
/// however many shares there are. `cont::PointShares` makes it.
struct PointShares {
  static constexpr bool IsReadOnly = true;

  Id Points = 0;
  /// Points are shared out in blocks of `1 << BlockBits`.
  int BlockBits = 0;
  ArrayPortalBasic<const UInt8> OwnerOfBlock;
  /// A bit for each cell, in as many words, for one share after the other. It is set where the cell may touch
  /// the share.
  Id Words = 0;
  ArrayPortalBasic<const UInt64> Touches;
  /// For each word, whether its cells touch one share alone.
  ArrayPortalBasic<const bool> IsInOneShare;
  /// The cells' points, only if they come in no order. Cells of one size have no offsets.
  IndexLists Scattered;
  Id PointsPerCell = 0;

  /// Calls `visit(point)` for each of a share's points.
  template <std::invocable<Id> Visit>
  VIZLET_EXEC void VisitPoints(Id share, const Visit& visit) const {
    for (Id block = 0; block < OwnerOfBlock.GetNumberOfValues(); ++block) {
      if (OwnerOfBlock.Get(block) != share) continue;
      for (Id point = block << BlockBits, end = Min((block + 1) << BlockBits, Points); point < end; ++point)
        visit(point);
    }
  }

  /// Calls `visit(word, bits)` for the next words that have some of a share's cells: few enough that a cancel
  /// is seen soon. `cursor` starts at 0, and is `Words` after the last.
  template <std::invocable<Id, UInt64> Visit>
  VIZLET_EXEC void VisitSomeWords(Id share, Id& cursor, const Visit& visit) const {
    Id word = cursor;
    for (Id left = 2048; word < Words && left > 0; ++word) {
      const UInt64 bits = Touches.Get(share * Words + word);
      if (bits == 0) continue;
      --left;
      visit(word, bits);
    }
    cursor = word;
  }

  /// Calls `visit(cell)` for each cell that has its bit in a word.
  template <std::invocable<Id> Visit>
  VIZLET_EXEC static void VisitCells(Id word, UInt64 bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(word * 64 + CountTrailingZeros(bits));
  }

  /// Whether the cells' points come in no order.
  VIZLET_EXEC bool IsScattered() const { return Scattered.Indices.GetNumberOfValues() > 0; }

  /// `VisitCells` that, where points come in no order, starts loading their `values` a few cells ahead.
  template <typename Values, std::invocable<Id> Visit>
  VIZLET_EXEC void VisitCellsAhead(Id word, UInt64 bits, const Values& values, const Visit& visit) const {
    const auto start = [&](Id cell) {
      return PointsPerCell > 0 ? cell * PointsPerCell : Scattered.Offsets.Get(cell);
    };
    UInt64 later = IsScattered() ? bits : 0;
    const auto expect = [&] {
      if (later == 0) return;
      const Id cell = word * 64 + CountTrailingZeros(later);
      later &= later - 1;
      for (Id i = start(cell), end = start(cell + 1); i < end; ++i) values.Prefetch(Scattered.Indices.Get(i));
    };
    for (int i = 0; i < 8; ++i) expect();
    VisitCells(word, bits, [&](Id cell) {
      expect();
      visit(cell);
    });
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
  /// Takes what is meant for the points of other shares. With one value alone, each write would wait for the
  /// last.
  using Spares = T[sizeof(T) <= 128 ? 256 : 1];

  /// `hasAll` says that none will be asked for.
  VIZLET_EXEC ShareOf(const PointShares& shares, Id share, T* values, Spares& spares, bool hasAll = false)
      : values_(values),
        spare_(spares),
        owners_(shares.OwnerOfBlock.GetArray()),
        blockBits_(shares.BlockBits),
        own_(share),
        hasAll_(hasAll),
        isScattered_(shares.IsScattered()) {}
  /// The share that is one point, whose value is `own`.
  VIZLET_EXEC ShareOf(Id point, T& own, T& spare)
      : values_(&own), spare_(&spare), own_(point), isOnePoint_(true) {}

  /// Whether what is written for this point is kept. Asking only saves work.
  VIZLET_EXEC bool Has(Id point) const {
    return hasAll_ || (isOnePoint_ ? point : Id{owners_[point >> blockBits_]}) == own_;
  }
  /// It has no branch, which in a mesh of random order could not be predicted.
  VIZLET_EXEC T& operator[](Id point) const {
    if (isOnePoint_) return *(Has(point) ? values_ : spare_);
    if (hasAll_) return values_[point];
    T* const spare = spare_ + (point & Id{std::extent_v<Spares> - 1});
#if defined(__CUDACC__)
    return *(Has(point) ? values_ + point : spare);
#else
    // g++ makes a branch of any plainer choice.
    const auto other = std::bit_cast<std::uintptr_t>(spare);
    const std::uintptr_t mask = 0 - std::uintptr_t{Has(point)};
    return *std::bit_cast<T*>(other ^ ((other ^ std::bit_cast<std::uintptr_t>(values_ + point)) & mask));
#endif
  }

  /// Whether points come in no order, so that to `Prefetch` them pays.
  VIZLET_EXEC bool IsScattered() const { return isScattered_; }
  /// Starts loading a point's value, which will be written soon.
  VIZLET_EXEC void Prefetch(Id point) const { PrefetchMemory(&(*this)[point]); }

private:
  T* values_;
  T* spare_;
  const UInt8* owners_ = nullptr;
  int blockBits_ = 0;
  Id own_;
  bool hasAll_ = false;
  bool isScattered_ = false;
  bool isOnePoint_ = false;
};

}  // namespace vizlet::exec
