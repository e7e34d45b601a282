// Cells that have no case table, as the lines, faces and solids that they are cut through.
#pragma once

#include "contour/CutSolid.h"

namespace vizlet::cut {

/// The parts of some of a mesh's cells, numbered as in `cells`. It costs nothing for the others.
cont::CellParts GetPartsOf(const cont::DataSet& mesh, const cont::ArrayHandle<Id>& cells);

/// The points along each line of a cell of one dimension, or round each polygon of one of two.
Faces ListFlats(const exec::CellParts& parts, const exec::CellParts::Cell& cell);

/// A polyhedron itself, or the pieces of a curved cell.
std::vector<Faces> ListSolids(const exec::CellParts& parts, const exec::CellParts::Cell& cell);

/// Where `values` cross `level`, in real space. It refers to `parts` and `values`.
std::function<Vec3f_64(cont::EdgeKey)> LocateIn(const exec::CellParts& parts,
                                                const exec::ArrayPortalAnyNumbers& values, Float64 level);

}  // namespace vizlet::cut
