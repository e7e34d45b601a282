// Choosing some of a mesh's cells, and going between them and its points.
#include <bit>

#include <vizlet/core/CellTypes.h>
#include <vizlet/exec/BinarySearch.h>
#include <vizlet/exec/ConnectivityStructured.h>

#include "Module.h"

namespace vizlet::cont::detail {
namespace {

/// The point ids of any cell set, so that each kernel is compiled once.
class AnyCells {
public:
  AnyCells(const CellSet& cells, Token& token) {
    if (cells.GetKind() == CellSetKind::Explicit) {
      offsets_ = cells.GetOffsets().PrepareForInput(OnGpu, token);
      shapes_ = cells.GetShapes().PrepareForInput(OnGpu, token);
    } else {
      size_ = cells.GetNumberOfPointsInCell(0);
      shape_ = cells.GetCellShape(0);
    }
    if (cells.GetKind() != CellSetKind::Structured) {
      ids_ = cells.GetConnectivity().PrepareForInput(OnGpu, token);
      return;
    }
    gridCells_ = Id3(1);
    for (IdComponent axis = 0, own = 0; axis < 3; ++axis) {
      if (const Id points = cells.GetExtent().PointDimensions[axis]; points > 1)
        gridCells_[own++] = points - 1;
    }
    cells.GetCellPointIds(0, &corners_[0]);
  }

  /// Where a cell's ids start among those of all the cells.
  VIZLET_EXEC Id GetStart(Id cell) const { return size_ > 0 ? cell * size_ : offsets_.Get(cell); }
  VIZLET_EXEC Id CountPoints(Id cell) const { return GetStart(cell + 1) - GetStart(cell); }
  VIZLET_EXEC UInt8 GetShape(Id cell) const { return size_ > 0 ? shape_ : shapes_.Get(cell); }
  VIZLET_EXEC Id GetPoint(Id cell, Id corner) const {
    if (gridCells_[0] == 0) return ids_.Get(GetStart(cell) + corner);
    return exec::FlatIndex(exec::LogicalIndex(cell, gridCells_), gridCells_ + Id3(1)) + corners_[corner];
  }

private:
  exec::ArrayPortalIndices offsets_;
  exec::ArrayPortalIndices ids_;
  exec::ArrayPortalBasic<const UInt8> shapes_;
  /// Those of every cell; the size is 0 for mixed cells.
  Id size_ = 0;
  UInt8 shape_ = 0;
  /// A grid's cells are the first one, shifted.
  Id3 gridCells_{0};
  Vec<Id, 8> corners_{};
};

/// By shape id, how many of a cell's points count.
const ArrayHandle<IdComponent>& GetMostCorners() {
  static const ArrayHandle<IdComponent> counts = [] {
    std::vector<IdComponent> most(256);
    for (UInt8 shape = 0; IdComponent & count : most) {
      const CellTypeInfo type = GetCellTypeInfo(shape++);
      count = type.IsVariable ? std::numeric_limits<IdComponent>::max() : type.PointCount;
    }
    return make_ArrayHandleMove(std::move(most));
  }();
  return counts;
}

void Resize(const StoredIndices& indices, Id count) {
  Token token;
  indices.Bytes.Resize(count, indices.IsNarrow ? 4 : 8, CopyFlag::Off, token);
}

}  // namespace

ArrayHandle<Id> CudaMeshes::ListIf(const ArrayHandle<UInt8>& codeArray,
                                   const std::array<UInt8, 256>& answers) {
  Vec<UInt64, 4> bits(0);
  for (IdComponent code = 0; code < 256; ++code)
    bits[code >> 6] |= UInt64{answers[static_cast<std::size_t>(code)] != 0} << (code & 63);
  const UInt8* codes = Reading(codeArray);
  return ListOnGpu(codeArray.GetNumberOfValues(),
                   [=] VIZLET_EXEC(Id i) { return (bits[codes[i] >> 6] >> (codes[i] & 63) & 1) != 0; });
}

ArrayHandle<Id> CudaMeshes::ListOutside(const ArrayHandle<Id>& idArray, Id count) {
  const Id* ids = Reading(idArray);
  return ListOnGpu(idArray.GetNumberOfValues(),
                   [=] VIZLET_EXEC(Id i) { return ids[i] < 0 || ids[i] >= count; });
}

ArrayHandle<Id> CudaMeshes::CountShapes(const ArrayHandle<UInt8>& shapeArray) {
  constexpr Id group = 64;
  const Id count = shapeArray.GetNumberOfValues();
  const UInt8* shapes = Reading(shapeArray);
  ArrayHandle<Id> totalArray;
  totalArray.AllocateAndFill(256, 0);
  Id* totals = Writing(totalArray);
  ForEachOnGpu((count + group - 1) / group, [=] VIZLET_EXEC(Id own) {
    // Neighbours mostly have one shape, and are added at once.
    const Id end = count - own * group < group ? count : (own + 1) * group;
    for (Id first = own * group, i = first + 1; first < end; ++i) {
      if (i < end && shapes[i] == shapes[first]) continue;
      AtomicAdd(totals + shapes[first], i - first, MemoryOrder::Relaxed);
      first = i;
    }
  });
  return totalArray;
}

Links CudaMeshes::BuildLinks(const CellSet& cellSet) {
  Token token;
  const Id cellCount = cellSet.GetNumberOfCells();
  const Id pointCount = cellSet.GetNumberOfPoints();
  const Id count = cellSet.GetKind() == CellSetKind::Structured
                       ? cellCount * cellSet.GetNumberOfPointsInCell(0)
                       : cellSet.GetConnectivity().GetNumberOfValues();
  ArrayHandle<UInt64> pointArray;
  ArrayHandle<Id> ownerArray;
  if (count > 0) {
    const AnyCells cells(cellSet, token);
    UInt64* points = Making(pointArray, count);
    Id* owners = Making(ownerArray, count);
    ForEachOnGpu(cellCount, [=] VIZLET_EXEC(Id cell) {
      for (Id corner = 0, at = cells.GetStart(cell); corner < cells.CountPoints(cell); ++corner, ++at) {
        points[at] = static_cast<UInt64>(cells.GetPoint(cell, corner));
        owners[at] = cell;
      }
    });
    SortPairs(pointArray, ownerArray, static_cast<int>(std::bit_width(static_cast<UInt64>(pointCount))));
  }
  const auto sorted = pointArray.PrepareForInput(OnGpu, token);
  const ArrayHandle<Id> offsetArray;
  Id* offsets = Making(offsetArray, pointCount + 1);
  ForEachOnGpu(pointCount + 1, [=] VIZLET_EXEC(Id point) {
    offsets[point] = LowerBound(sorted, static_cast<UInt64>(point));
  });
  return {offsetArray, ownerArray};
}

ArrayHandle<UInt8> CudaMeshes::UnitePointBits(const CellSet& cellSet, const ArrayHandle<UInt8>& ofPoints) {
  Token token;
  const AnyCells cells(cellSet, token);
  const IdComponent* most = Reading(GetMostCorners());
  const UInt8* from = Reading(ofPoints);
  ArrayHandle<UInt8> ofCells;
  UInt8* to = Making(ofCells, cellSet.GetNumberOfCells());
  ForEachOnGpu(cellSet.GetNumberOfCells(), [=] VIZLET_EXEC(Id cell) {
    UInt8 bits = 0;
    const Id corners = Min(cells.CountPoints(cell), Id{most[cells.GetShape(cell)]});
    for (Id corner = 0; corner < corners; ++corner) bits |= from[cells.GetPoint(cell, corner)];
    to[cell] = bits;
  });
  return ofCells;
}

void CudaMeshes::PickAlike(const CellSet& cellSet, const ArrayHandle<Id>& idArray,
                           const StoredIndices& picked) {
  Token token;
  const AnyCells cells(cellSet, token);
  const Id size = cellSet.GetNumberOfPointsInCell(0);
  const Id* ids = Reading(idArray);
  Resize(picked, size * idArray.GetNumberOfValues());
  const IndexWriter to(picked);
  ForEachOnGpu(picked.GetNumberOfValues(),
               [=] VIZLET_EXEC(Id i) { to.Set(i, cells.GetPoint(ids[i / size], i % size)); });
}

ArrayHandle<Id> CudaMeshes::PickLists(const ArrayHandleIndices& offsets, const ArrayHandleIndices* entries,
                                      const ArrayHandle<Id>& idArray, const StoredIndices& picked) {
  Token token;
  const bool hasEntries = entries != nullptr;
  const exec::IndexLists lists{
      offsets.PrepareForInput(OnGpu, token),
      hasEntries ? entries->PrepareForInput(OnGpu, token) : exec::ArrayPortalIndices()};
  const Id count = idArray.GetNumberOfValues();
  const Id* ids = Reading(idArray);
  ArrayHandle<Id> startArray;
  Id* starts = Making(startArray, count + 1);
  ForEachOnGpu(count, [=] VIZLET_EXEC(Id i) { starts[i] = lists.GetNumberOfIndices(ids[i]); });
  Resize(picked, SumCounts(starts, count));
  const IndexWriter to(picked);
  ForEachOnGpu(count, [=] VIZLET_EXEC(Id i) {
    for (Id place = starts[i], at = lists.Offsets.Get(ids[i]); place < starts[i + 1]; ++place, ++at)
      to.Set(place, hasEntries ? lists.Indices.Get(at) : at);
  });
  return startArray;
}

}  // namespace vizlet::cont::detail
