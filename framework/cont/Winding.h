// Puts cells' points in the order that makes their volumes positive, or that they need after a move.
#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// The cells with each pixel as a quadrilateral and each voxel as a hexahedron, which need not lie along the
/// axes. Cells that have neither are returned as they are.
VIZLET_EXPORT UnknownCellSet WithoutBoxShapes(const CellSet& cells);

/// The mesh's cells, also `WithoutBoxShapes`, with every face and solid wound the other way, as a mirror
/// image needs them. A grid's become explicit. Throws `ErrorBadValue` for a Lagrange or Bezier pyramid.
VIZLET_EXPORT UnknownCellSet ReverseWinding(const DataSet& mesh);

/// The mesh's explicit cells, with those at `ids` wound the other way. They must be solids, and no polyhedra.
VIZLET_EXPORT UnknownCellSet ReverseSolids(const DataSet& mesh, const ArrayHandle<Id>& ids);

/// Whether the mesh is a grid of three dimensions whose axes are left-handed, as when one of them falls. In
/// the order of the grid's indices, its cells are inside out.
VIZLET_EXPORT bool IsLeftHandedGrid(const DataSet& mesh);

/// `cells`, which are the mesh's own or were gathered from them, as an unstructured mesh should have them.
/// Those of a left-handed grid become explicit hexahedra of positive volume; any others stay as they are.
VIZLET_EXPORT UnknownCellSet TurnUpright(const CellSet& cells, const DataSet& mesh);

}  // namespace vizlet::cont
