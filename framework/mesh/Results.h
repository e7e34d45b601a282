// Each of these makes a filter's result from its input in one call, with every field. `ExtractCells` and
// `NewMesh` do too.
#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// The points at `ids`, in that order, as polygonal data with a vertex for each. It has the point fields and
/// those of the whole data set. Blanked points, ghosts and other ranks' points are left out. Throws
/// `ErrorBadValue` for an id that is no point's.
VIZLET_EXPORT DataSet ExtractPoints(const DataSet& mesh, const ArrayHandle<Id>& ids);

/// The mesh with other cells over the same points. Each takes the fields of the old cell in `sources`.
VIZLET_EXPORT DataSet ReplaceCells(const DataSet& mesh, const CellSet& cells, const ArrayHandle<Id>& sources);

/// The mesh itself or, for points without cells, with a vertex for each.
VIZLET_EXPORT DataSet WithVertices(const DataSet& mesh);

/// The mesh as polygonal data: vertices, then lines, then polygons, then strips. It must have no other cells.
VIZLET_EXPORT DataSet AsPolygonal(const DataSet& mesh);

/// Explicit cells as a single-type cell set, if they all have one shape and its number of points.
VIZLET_EXPORT UnknownCellSet SimplifyCells(const CellSet& cells);

namespace detail {

/// For each point, whether it is this rank's, no ghost and not blanked. Empty where all are.
ArrayHandle<bool> FindShownPoints(const DataSet& mesh);

/// The ids that are shown, which are all if `isShown` is empty. One that is out of range stays.
ArrayHandle<Id> KeepShown(const ArrayHandle<Id>& ids, const ArrayHandle<bool>& isShown);

}  // namespace detail
}  // namespace vizlet::cont
