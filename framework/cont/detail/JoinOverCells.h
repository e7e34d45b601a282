// Joins a byte at each point into one value for each cell.
#pragma once

#include <algorithm>
#include <array>

#include <vizlet/cont/InstructionSet.h>
#include <vizlet/cont/UnknownCellSet.h>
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

template <typename Connectivity, typename T, std::invocable<T, UInt8> Join>
void JoinOverLists(const Connectivity& connectivity, const UInt8* ofPoint, T* ofCell, T none, Join join) {
  std::array<IdComponent, 256> mostCorners{};
  for (UInt8 shape = 0; IdComponent & most : mostCorners) {
    const CellTypeInfo type = GetCellTypeInfo(shape++);
    most = type.IsVariable ? std::numeric_limits<IdComponent>::max() : type.PointCount;
  }
  ForEachRange(connectivity.GetNumberOfElements(), [&](Id begin, Id end) {
    RunVectorized<false>([&] {
      // Copies, which no store of a byte can reach.
      const Connectivity own = connectivity;
      const UInt8* from = ofPoint;
      const T start = none;
      T* to = ofCell;
      const auto loop = [&, last = end] {
        for (Id cell = begin; cell < last; ++cell) {
          const auto points = own.GetIndices(cell);
          IdComponent count = points.GetNumberOfComponents();
          if (!StaticVecLike<typename Connectivity::IndicesType>)
            count = std::min(count, mostCorners[own.GetCellShape(cell).Id]);
          T joined = start;
          for (IdComponent i = 0; i < count; ++i) joined = join(joined, from[points[i]]);
          to[cell] = joined;
        }
      };
      if constexpr (requires { own.WithKnownLayout(loop); }) {
        own.WithKnownLayout(loop);
      } else {
        loop();
      }
    });
  });
}

/// For each cell, `none` joined with the byte of each of its points. A linear cell's surplus points do not
/// count.
template <typename T, std::invocable<T, UInt8> Join>
ArrayHandle<T> JoinOverCells(const CellSet& cells, const ArrayHandle<UInt8>& ofPoints, T none, Join join) {
  auto ofCells = AllocateArrayHandle<T>(cells.GetNumberOfCells());
  const UInt8* from = ofPoints.ReadSpan().data();
  T* to = ofCells.WriteSpan().data();
  if (cells.GetKind() == CellSetKind::Structured) {
    JoinOverGrid(cells, from, to, none, join);
    return ofCells;
  }
  using CellSets = ListAppend<List<CellSetTetrahedra, CellSetHexahedra>, CellSetListUnstructured>;
  UnknownCellSet(cells).CastAndCallForTypes<CellSets>([&](const auto& typed) {
    Token token;
    JoinOverLists(typed.PrepareForInput(DeviceAdapterTagSerial{}, TopologyElementTagCell{},
                                        TopologyElementTagPoint{}, token),
                  from, to, none, join);
  });
  return ofCells;
}

}  // namespace vizlet::cont::detail
