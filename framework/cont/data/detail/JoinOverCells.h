// Joins a byte at each point into one value for each cell.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include <vizlet/cont/array/detail/ReadAhead.h>
#include <vizlet/cont/data/CellSet.h>
#include <vizlet/cont/device/detail/InstructionSet.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::cont::detail {

/// How many cells a grid has along the first of its own axes.
inline Id GetRowLength(const CellSet& grid) {
  const Id3& points = grid.GetExtent().PointDimensions;
  return (points[0] > 1 ? points[0] : points[1] > 1 ? points[1] : points[2]) - 1;
}

/// A row of cells at a time, from the rows of points round it, which vectorizes.
template <typename T, std::invocable<T, UInt8> Join>
void JoinOverGrid(const CellSet& cells, const UInt8* ofPoint, T* ofCell, T none, Join join) {
  const Id length = GetRowLength(cells);
  ForEachRange(cells.GetNumberOfCells(), [&](Id begin, Id end) {
    for (Id first = begin; first < end;) {
      const Id count = std::min(end - first, length - first % length);
      Id corners[8] = {};
      cells.GetCellPointIds(first, corners);
      T* __restrict to = ofCell + first;
      std::fill_n(to, count, none);
      for (const Id corner : std::span(corners, std::size_t{1} << cells.GetGridDimension())) {
        const UInt8* __restrict from = ofPoint + corner;
        for (Id i = 0; i < count; ++i) to[i] = join(to[i], from[i]);
      }
      first += count;
    }
  });
}

/// How many ids ahead the connectivity is asked for.
inline constexpr Id IdsAhead = BytesAhead / sizeof(Int32);

/// The bytes of the points that `count` ids name.
inline void LookUpBytes(const Int32* ids, Id count, const UInt8* __restrict ofPoint, UInt8* __restrict to) {
  Id i = 0;
  for (; i + 16 <= count; i += 16) {
    __builtin_prefetch(ids + i + IdsAhead);
#pragma GCC unroll 8
    for (Id k = i; k < i + 16; k += 2) {
      // Loads are the limit, so one takes two ids. Gathering into a vector would be slower than plain stores.
      UInt64 two = 0;
      std::memcpy(&two, ids + k, sizeof two);
      __atomic_store_n(to + k, ofPoint[static_cast<UInt32>(two)], __ATOMIC_RELAXED);
      __atomic_store_n(to + k + 1, ofPoint[two >> 32], __ATOMIC_RELAXED);
    }
  }
  for (; i < count; ++i) to[i] = ofPoint[ids[i]];
}

/// Joins the bytes of each `Width` ids as it looks them up, for a join that is one instruction.
template <Id Width, std::invocable<UInt8, UInt8> Join>
void JoinAtOnce(const Int32* ids, Id count, const UInt8* __restrict ofPoint, UInt8* __restrict to, UInt8 none,
                Join join) {
#pragma GCC unroll 4
  for (Id cell = 0; cell < count; ++cell) {
    __builtin_prefetch(ids + cell * Width + IdsAhead);
    UInt8 joined = none;
    for (Id i = 0; i < Width; i += 2) {
      UInt64 two = 0;
      std::memcpy(&two, ids + cell * Width + i, sizeof two);
      joined = join(join(joined, ofPoint[static_cast<UInt32>(two)]), ofPoint[two >> 32]);
    }
    __atomic_store_n(to + cell, joined, __ATOMIC_RELAXED);
  }
}

template <Id Width, typename T, std::invocable<T, UInt8> Join>
void JoinGroups(const UInt8* __restrict bytes, Id count, T* __restrict to, T none, Join join) {
  for (Id group = 0; group < count; ++group) {
    T joined = none;
    for (Id i = 0; i < Width; ++i) joined = join(joined, bytes[group * Width + i]);
    to[group] = joined;
  }
}

/// Whether no cell has more than eight points, none at all, or any beyond its corners.
inline bool HasOnlyCorners(const CellSet& cells, Id idCount) {
  for (const ShapeCount& found : cells.GetShapeCounts()) {
    const CellTypeInfo type = GetCellTypeInfo(found.Shape);
    if (type.IsVariable || type.PointCount < 1 || type.PointCount > 8) return false;
    idCount -= found.Count * type.PointCount;
  }
  return idCount == 0;
}

/// A batch of cells has its bytes looked up in one loop and, if each has one to eight, joined in another.
/// Neither has a branch, which mixed cells would make impossible to guess.
template <typename T, std::invocable<T, UInt8> Join>
class ListJoiner {
public:
  static constexpr Id Batch = 256;

  ListJoiner(const CellSet& cells, T none, Join join) : none_(none), join_(join) {
    const bool isMixed = cells.GetKind() == CellSetKind::Explicit;
    const ArrayHandleIndices ids = cells.GetConnectivity();
    const ArrayHandleIndices offsets = isMixed ? cells.GetOffsets() : ArrayHandleIndices();
    cells_ = {{offsets.ReadPortal(), ids.ReadPortal()},
              (isMixed ? cells.GetShapes() : ArrayHandle<UInt8>()).ReadPortal()};
    shape_ = cells.GetCellShape(0);
    size_ = isMixed ? 0 : cells.GetNumberOfPointsInCell(0);
    if (ids.IsNarrow()) narrowIds_ = make_ArrayHandleOver<Int32>(ids.GetBuffer()).ReadSpan().data();
    if (isMixed && offsets.IsNarrow() && HasOnlyCorners(cells, ids.GetNumberOfValues()))
      cornerOffsets_ = make_ArrayHandleOver<Int32>(offsets.GetBuffer()).ReadSpan().data();
    for (UInt8 id = 0; IdComponent & most : mostCorners_) {
      const CellTypeInfo type = GetCellTypeInfo(id++);
      most = type.IsVariable ? std::numeric_limits<IdComponent>::max() : type.PointCount;
    }
  }

  void operator()(Id first, Id count, const UInt8* ofPoint, T* to) const {
    const Id start = GetStart(first);
    const Id entries = GetStart(first + count) - start;
    if (narrowIds_ == nullptr || entries > 8 * Batch) return JoinEach(first, count, ofPoint, to);
    if (size_ == 4 && mostCorners_[shape_] >= 4) return JoinAlike<4>(narrowIds_ + start, count, ofPoint, to);
    if (size_ == 8 && mostCorners_[shape_] >= 8) return JoinAlike<8>(narrowIds_ + start, count, ofPoint, to);
    UInt8 bytes[8 * Batch + 8];
    LookUpBytes(narrowIds_ + start, entries, ofPoint, bytes);
    std::memset(bytes + entries, 0, 8);
    if (cornerOffsets_ != nullptr) {
      const Int32* offsets = cornerOffsets_ + first;
      JoinUpToEight(
          bytes, count, [=](Id cell) { return offsets[cell] - start; },
          [=](Id cell) { return offsets[cell + 1] - offsets[cell]; }, to);
      return;
    }
    Id corners[Batch];
    Id odd = 0;
    for (Id cell = 0; cell < count; ++cell) odd |= (corners[cell] = CountCorners(first + cell)) - 1;
    if ((odd & ~7) != 0) return JoinEach(first, count, ofPoint, to);
    JoinUpToEight(
        bytes, count, [&](Id cell) { return GetStart(first + cell) - start; },
        [&](Id cell) { return corners[cell]; }, to);
  }

private:
  static constexpr UInt64 LowBytes[9] = {0,
                                         0xff,
                                         0xffff,
                                         0xffffff,
                                         0xffffffff,
                                         0xffffffffff,
                                         0xffffffffffff,
                                         0xffffffffffffff,
                                         0xffffffffffffffff};

  Id GetStart(Id cell) const { return size_ > 0 ? cell * size_ : cells_.Offsets.Get(cell); }
  Id CountCorners(Id cell) const {
    return std::min<Id>(GetStart(cell + 1) - GetStart(cell),
                        mostCorners_[size_ > 0 ? shape_ : cells_.Shapes.Get(cell)]);
  }

  template <Id Width>
  void JoinAlike(const Int32* ids, Id count, const UInt8* ofPoint, T* to) const {
    if constexpr (std::same_as<T, UInt8>) {
      JoinAtOnce<Width>(ids, count, ofPoint, to, none_, join_);
    } else {
      UInt8 bytes[Width * Batch];
      LookUpBytes(ids, Width * count, ofPoint, bytes);
      JoinGroups<Width>(bytes, count, to, none_, join_);
    }
  }

  template <std::invocable<Id> Start, std::invocable<Id> Size>
  void JoinUpToEight(const UInt8* bytes, Id count, Start start, Size size, T* to) const {
    UInt64 groups[Batch];
#pragma GCC unroll 4
    for (Id cell = 0; cell < count; ++cell) {
      UInt64 group = 0;
      std::memcpy(&group, bytes + start(cell), 8);
      // The first byte stands in for the missing ones, since to join one twice changes nothing.
      const UInt64 standIns =
          std::same_as<Join, std::bit_or<UInt8>> ? 0 : (group & 0xff) * 0x0101010101010101;
      __atomic_store_n(groups + cell, standIns ^ ((group ^ standIns) & LowBytes[size(cell)]),
                       __ATOMIC_RELAXED);
    }
    JoinGroups<8>(reinterpret_cast<const UInt8*>(groups), count, to, none_, join_);
  }

  void JoinEach(Id first, Id count, const UInt8* ofPoint, T* to) const {
    for (Id cell = first; cell < first + count; ++cell) {
      T joined = none_;
      for (Id i = GetStart(cell), end = i + CountCorners(cell); i < end; ++i)
        joined = join_(joined, ofPoint[cells_.Indices.Get(i)]);
      *to++ = joined;
    }
  }

  exec::ConnectivityExplicit cells_;
  /// The shape and number of points of every cell; the size is 0 for mixed cells.
  UInt8 shape_;
  Id size_;
  /// Null for 64-bit ids.
  const Int32* narrowIds_ = nullptr;
  /// The offsets of mixed cells, if they are 32-bit and the cell set `HasOnlyCorners`.
  const Int32* cornerOffsets_ = nullptr;
  T none_;
  Join join_;
  std::array<IdComponent, 256> mostCorners_{};
};

/// For each cell, `none` joined with the byte of each of its points. A linear cell's surplus points do not
/// count. There is one cell at least.
template <typename T, std::invocable<T, UInt8> Join>
ArrayHandle<T> JoinOverCells(const CellSet& cells, const ArrayHandle<UInt8>& ofPoints, T none, Join join) {
  auto ofCells = AllocateArrayHandle<T>(cells.GetNumberOfCells());
  const UInt8* from = ofPoints.ReadSpan().data();
  T* to = ofCells.WriteSpan().data();
  if (cells.GetKind() == CellSetKind::Structured) {
    JoinOverGrid(cells, from, to, none, join);
    return ofCells;
  }
  const ListJoiner joiner(cells, none, join);
  ForEachRange(cells.GetNumberOfCells(), [&](Id begin, Id end) {
    RunVectorized([&] {
      for (Id first = begin; first < end; first += joiner.Batch)
        joiner(first, std::min(joiner.Batch, end - first), from, to + first);
    });
  });
  return ofCells;
}

}  // namespace vizlet::cont::detail
