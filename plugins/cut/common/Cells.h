// What the filters that keep some of a mesh's cells share.
#pragma once

#include <vizlet/cont/Subset.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>
#include <vizlet/worklet/WorkletMapTopology.h>

namespace vizlet::cut {

/// The mesh itself or, for points without cells, with a vertex for each.
cont::DataSet WithVertices(const cont::DataSet& mesh);

/// Clears the bits of the cells that are not visible.
void ClearHiddenCells(const cont::DataSet& mesh, const cont::ArrayHandle<UInt8>& cellBits);

/// The mesh as polygonal data: vertices, then lines, then polygons, then strips. It has no other cells.
cont::DataSet AsPolygonal(const cont::DataSet& mesh);

/// Explicit cells as a single-type cell set, if they all have one shape and its number of points.
cont::UnknownCellSet Simplify(const cont::CellSetExplicit<>& cells);

}  // namespace vizlet::cut
