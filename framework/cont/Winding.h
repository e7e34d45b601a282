// Puts cells' points in the order that they need after the points have moved.
#pragma once

#include <vizlet/cont/DataSet.h>

namespace vizlet::cont {

/// The cells with each pixel as a quadrilateral and each voxel as a hexahedron, which need not lie along the
/// axes. Cells that have neither are returned as they are.
VIZLET_EXPORT UnknownCellSet WithoutBoxShapes(const CellSet& cells);

/// The mesh's cells, also `WithoutBoxShapes`, with every face and solid wound the other way, as a mirror
/// image needs them. A grid's become explicit. Throws `ErrorBadValue` for a Lagrange or Bezier pyramid.
VIZLET_EXPORT UnknownCellSet ReverseWinding(const DataSet& mesh);

}  // namespace vizlet::cont
