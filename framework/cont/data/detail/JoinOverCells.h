// Joins a byte at each point into one value for each cell.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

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

/// The bytes of the points that `count` ids name.
inline void LookUpBytes(const Int32* ids, Id count, const UInt8* __restrict ofPoint, UInt8* __restrict to) {
  Id i = 0;
  for (; i + 16 <= count; i += 16) {
    __builtin_prefetch(ids + i + 512);
    for (Id k = i; k < i + 16; ++k) {
      // Gathering into a vector would be slower than these plain stores.
      __atomic_store_n(to + k, ofPoint[ids[k]], __ATOMIC_RELAXED);
    }
  }
  for (; i < count; ++i) to[i] = ofPoint[ids[i]];
}

template <Id Width, typename T, std::invocable<T, UInt8> Join>
void JoinGroups(const UInt8* __restrict bytes, Id count, T* __restrict to, T none, Join join) {
  for (Id group = 0; group < count; ++group) {
    T joined = none;
    for (Id i = 0; i < Width; ++i) joined = join(joined, bytes[group * Width + i]);
    to[group] = joined;
  }
}

/// A batch of cells has its bytes looked up in one loop and, if each has one to eight, joined in another.
/// Neither has a branch, which mixed cells would make impossible to guess.
template <typename T, std::invocable<T, UInt8> Join>
class ListJoiner {
public:
  static constexpr Id Batch = 256;

  ListJoiner(const exec::ConnectivityExplicit& cells, UInt8 shape, Id size, T none, Join join)
      : cells_(cells), shape_(shape), size_(size), none_(none), join_(join) {
    for (UInt8 id = 0; IdComponent & most : mostCorners_) {
      const CellTypeInfo type = GetCellTypeInfo(id++);
      most = type.IsVariable ? std::numeric_limits<IdComponent>::max() : type.PointCount;
    }
  }

  void operator()(Id first, Id count, const Int32* narrowIds, const UInt8* ofPoint, T* to) const {
    const Id start = GetStart(first);
    const Id entries = GetStart(first + count) - start;
    if (narrowIds == nullptr || entries > 8 * Batch) return JoinEach(first, count, ofPoint, to);
    UInt8 bytes[8 * Batch + 8];
    LookUpBytes(narrowIds + start, entries, ofPoint, bytes);
    if (size_ == 4 && mostCorners_[shape_] >= 4) return JoinGroups<4>(bytes, count, to, none_, join_);
    if (size_ == 8 && mostCorners_[shape_] >= 8) return JoinGroups<8>(bytes, count, to, none_, join_);
    std::memset(bytes + entries, 0, 8);
    UInt64 groups[Batch];
    Id odd = 0;
    for (Id cell = 0; cell < count; ++cell) {
      const Id missing = 8 - CountCorners(first + cell);
      odd |= missing;
      UInt64 group = 0;
      std::memcpy(&group, bytes + (GetStart(first + cell) - start), 8);
      // The first byte stands in for the missing ones, since to join one twice changes nothing.
      const UInt64 kept = ~UInt64{0} >> (8 * (missing & 7));
      groups[cell] = (group & kept) | ((group & 0xff) * 0x0101010101010101 & ~kept);
    }
    if ((odd & ~7) != 0) return JoinEach(first, count, ofPoint, to);
    JoinGroups<8>(reinterpret_cast<const UInt8*>(groups), count, to, none_, join_);
  }

private:
  Id GetStart(Id cell) const { return size_ > 0 ? cell * size_ : cells_.Offsets.Get(cell); }
  Id CountCorners(Id cell) const {
    return std::min<Id>(GetStart(cell + 1) - GetStart(cell),
                        mostCorners_[size_ > 0 ? shape_ : cells_.Shapes.Get(cell)]);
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
  const bool isMixed = cells.GetKind() == CellSetKind::Explicit;
  const ArrayHandleIndices ids = cells.GetConnectivity();
  const ArrayHandleIndices offsets = isMixed ? cells.GetOffsets() : ArrayHandleIndices();
  const ArrayHandle<UInt8> shapes = isMixed ? cells.GetShapes() : ArrayHandle<UInt8>();
  const ListJoiner joiner({{offsets.ReadPortal(), ids.ReadPortal()}, shapes.ReadPortal()},
                          cells.GetCellShape(0), isMixed ? 0 : cells.GetNumberOfPointsInCell(0), none, join);
  const Int32* narrowIds =
      ids.IsNarrow() ? make_ArrayHandleOver<Int32>(ids.GetBuffer()).ReadSpan().data() : nullptr;
  ForEachRange(cells.GetNumberOfCells(), [&](Id begin, Id end) {
    RunVectorized([&] {
      for (Id first = begin; first < end; first += joiner.Batch)
        joiner(first, std::min(joiner.Batch, end - first), narrowIds, from, to + first);
    });
  });
  return ofCells;
}

}  // namespace vizlet::cont::detail
