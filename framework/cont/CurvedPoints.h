// Adds points to curved cells, with the positions and values that their shape functions give.
#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// A parametric place in a curved cell: see `exec::CurvedBasis`.
struct CellPlace {
  Id Cell;
  Vec3f_64 At;
};

/// A data set without cells that has a point at each place, and the point fields of `mesh` in their own
/// types. Integers are rounded and kept within their type. A field that `HoldsLabels` takes the value of the
/// node with the greatest weight.
VIZLET_EXPORT DataSet MakeCurvedPoints(const DataSet& mesh, const ArrayHandle<CellPlace>& places);

/// The same cells, shapes and fields, but with a node in the middle of each curved cell's four-sided faces,
/// and of each curved hexahedron: cells of 8, 13, 15, and 20 or 24 nodes get 9, 14, 18 and 27. Without these,
/// the pieces of `CellParts` reach across a thin, bent cell and fold. The new points come after the old, and
/// neighbours share them. A mesh that lacks none is returned as it is.
VIZLET_EXPORT DataSet CompleteCurvedCells(const DataSet& mesh);

}  // namespace vizlet::cont
