// Parts of a mesh: some of its cells, and the points that they use.
#pragma once

#include <functional>
#include <vector>

#include <vizlet/cont/DataSet.h>
#include <vizlet/cont/UsedPoints.h>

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

/// The indices at which `flags` is true, rising.
VIZLET_EXPORT ArrayHandle<Id> ListTrue(const ArrayHandle<bool>& flags);

/// The same for the codes that `wanted` is true of. It is asked once about each of the 256.
VIZLET_EXPORT ArrayHandle<Id> ListIf(const ArrayHandle<UInt8>& codes,
                                     const std::function<bool(UInt8)>& wanted);

/// For each cell, the bits that any of its points has: with a bit for "inside" and one for "outside", it
/// tells the cells that are wholly, partly or not at all inside. A linear cell's surplus points do not count.
VIZLET_EXPORT ArrayHandle<UInt8> UnitePointBits(const CellSet& cells, const ArrayHandle<UInt8>& ofPoints);

/// The same cells over `pointCount` points, with `newIds[p]` in the place of each point `p`.
VIZLET_EXPORT UnknownCellSet RenumberPoints(const CellSet& cells, const ArrayHandle<Id>& newIds,
                                            Id pointCount);

/// For each cell, whether it is counted and drawn: it has none of the ghost flags `hiding`, and no blanked
/// point. Empty where every cell is.
VIZLET_EXPORT ArrayHandle<bool> FindVisibleCells(const DataSet& mesh, UInt8 hiding = GhostCellBits);

/// The mesh without the other cells, or the mesh itself if it has none.
VIZLET_EXPORT DataSet KeepVisibleCells(const DataSet& mesh, UnusedPoints unused = UnusedPoints::Drop);

}  // namespace vizlet::cont
