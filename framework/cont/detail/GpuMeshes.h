#pragma once

#include <vizlet/cont/Classify.h>
#include <vizlet/cont/MergeEdges.h>
#include <vizlet/cont/NewPoints.h>
#include <vizlet/cont/UsedPoints.h>
#include <vizlet/cont/data/detail/GpuCells.h>
#include <vizlet/cont/detail/JoinIndices.h>

namespace vizlet::cont::detail {

/// Adds the GPU's own forms of the mesh building blocks.
class GpuMeshes : public GpuCells {
public:
  /// Returns whether any value is a NaN or tied. `threshold` is a `Threshold` of the values' type.
  virtual bool Classify(ScalarType type, const Buffer& values, const void* threshold, Id rowLength,
                        const Sides& sides) = 0;
  virtual MergedEdges MergeEdges(const ArrayHandle<EdgeKey>& keys, Id pointCount) = 0;
  virtual ArrayHandle<Id> FindUsedPoints(const std::vector<StoredIndices>& lists, Id pointCount,
                                         const ArrayHandle<exec::UsedPoints::Word>& words) = 0;
  virtual void Renumber(const StoredIndices& list, const UsedPoints& used) = 0;
  /// Each writes to `to` from its place `first` on.
  virtual void CopyRun(const IndexRun& run, const StoredIndices& to, Id first) = 0;
  virtual void NumberList(const ArrayHandle<Int32>& list, const PointNumbering& numbering,
                          const ArrayHandle<Int32>& to, Id first) = 0;

  /// The places of the ids that are negative, or not below `count`.
  virtual ArrayHandle<Id> ListOutside(const ArrayHandle<Id>& ids, Id count) = 0;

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
inline GpuMeshes* FindGpuMeshes() { return UsesCuda() ? &GetGpu().GetMeshes() : nullptr; }

}  // namespace vizlet::cont::detail
