#pragma once

#include <array>

#include <vizlet/cont/Classify.h>
#include <vizlet/cont/MergeEdges.h>
#include <vizlet/cont/NewPoints.h>
#include <vizlet/cont/UsedPoints.h>
#include <vizlet/cont/detail/Links.h>
#include <vizlet/cont/gpu/Gpu.h>

namespace vizlet::cont::detail {

/// Indices of either width, which unlike those of an `ArrayHandleIndices` may be written.
using StoredIndices = ArrayHandleIndices::StorageType;

template <std::signed_integral Index>
StoredIndices AsStored(const ArrayHandle<Index>& indices) {
  return {indices.GetStorage().GetBuffer(), sizeof(Index) == 4};
}

/// The GPU's own forms of the framework's primitives. Each gives what the host's of the same name does, in
/// the same order, and is called by it once the arguments have been checked.
class GpuMeshes {
public:
  virtual ~GpuMeshes() = default;

  /// Returns whether any value is a NaN or tied. `threshold` is a `Threshold` of the values' type.
  virtual bool Classify(ScalarType type, const Buffer& values, const void* threshold, Id rowLength,
                        const Sides& sides) = 0;
  virtual MergedEdges MergeEdges(const ArrayHandle<EdgeKey>& keys, Id pointCount) = 0;
  virtual ArrayHandle<Id> FindUsedPoints(const std::vector<StoredIndices>& lists, Id pointCount,
                                         const ArrayHandle<exec::UsedPoints::Word>& words) = 0;
  virtual void Renumber(const StoredIndices& list, const UsedPoints& used) = 0;

  virtual ArrayHandle<Id> ListIf(const ArrayHandle<UInt8>& codes, const std::array<UInt8, 256>& answers) = 0;
  /// The places of the ids that are negative, or not below `count`.
  virtual ArrayHandle<Id> ListOutside(const ArrayHandle<Id>& ids, Id count) = 0;
  /// Returns false if an index does not fit.
  virtual bool Narrow(const ArrayHandle<Int64>& from, const ArrayHandle<Int32>& to) = 0;
  virtual std::vector<Range> ComputeRanges(const UnknownArrayHandle& array) = 0;

  /// The number of each of the 256 shapes.
  virtual ArrayHandle<Id> CountShapes(const ArrayHandle<UInt8>& shapes) = 0;
  virtual Links BuildLinks(const CellSet& cells) = 0;
  virtual ArrayHandle<UInt8> UnitePointBits(const CellSet& cells, const ArrayHandle<UInt8>& ofPoints) = 0;
  virtual void PickAlike(const CellSet& cells, const ArrayHandle<Id>& ids, const StoredIndices& picked) = 0;
  /// Returns the offsets of what it puts in `picked`. Null `entries` stand for their own places.
  virtual ArrayHandle<Id> PickLists(const ArrayHandleIndices& offsets, const ArrayHandleIndices* entries,
                                    const ArrayHandle<Id>& ids, const StoredIndices& picked) = 0;

  virtual UnknownArrayHandle Mix(const UnknownArrayHandle& array, const NewPoints& points) = 0;
  virtual ArrayHandle<Vec3f_64> MixGrid(const CoordinateSystem& grid, const NewPoints& points) = 0;
  virtual ArrayHandle<Id> FindNearest(const NewPoints& points) = 0;
  virtual Field AverageOntoPoints(const Field& cellField, const DataSet& mesh) = 0;
  virtual Field AverageOntoCells(const Field& pointField, const DataSet& mesh) = 0;
};

/// Null unless `UsesCuda()`.
GpuMeshes* FindGpuMeshes();

}  // namespace vizlet::cont::detail
