// Parts of a mesh: some of its cells, and the points that they use.
#pragma once

#include <vector>

#include <vizlet/cont/UsedPoints.h>
#include <vizlet/cont/array/ListIndices.h>
#include <vizlet/cont/data/DataSet.h>
#include <vizlet/cont/data/VisibleCells.h>

namespace vizlet::cont {

/// What becomes of the points that no chosen cell uses.
enum class UnusedPoints { Drop, Keep };

/// Some of a mesh's cells, as a mesh.
struct Subset {
  DataSet Data;
  /// For each point, its id in the whole mesh, rising. Empty with `UnusedPoints::Keep`.
  ArrayHandle<Id> PointSources;
};

/// The cells at `ids`, in that order, with every field. A grid's cells become explicit, polygonal data stays
/// polygonal, and a record of pieces is dropped. Throws `ErrorBadValue` for an id that is no cell's.
VIZLET_EXPORT Subset ExtractCells(const DataSet& mesh, const ArrayHandle<Id>& ids,
                                  UnusedPoints unused = UnusedPoints::Drop);

/// The same for a cell set alone, over all of its points.
VIZLET_EXPORT UnknownCellSet GatherCells(const CellSet& cells, const ArrayHandle<Id>& ids);

/// The points at `ids`, which must all exist, in their own precision. A grid's other points are not made.
VIZLET_EXPORT CoordinateSystem GatherPoints(const CoordinateSystem& points, const ArrayHandle<Id>& ids);

/// The same cells over `pointCount` points, with `newIds[p]` in the place of each point `p`.
VIZLET_EXPORT UnknownCellSet RenumberPoints(const CellSet& cells, const ArrayHandle<Id>& newIds,
                                            Id pointCount);

/// The cells that `FindVisibleCells` finds, or the mesh itself if those are all.
VIZLET_EXPORT DataSet KeepVisibleCells(const DataSet& mesh, UnusedPoints unused = UnusedPoints::Drop);

}  // namespace vizlet::cont
