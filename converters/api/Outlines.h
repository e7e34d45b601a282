// Keeps track of a mesh's own edges and nodes while its faces are cut up for a renderer. Both functions give
// their result the cell field `OutlineField`, whose values are those of `OutlinedSurface::Outlines`.
#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::converters::detail {

inline constexpr const char* OutlineField = "vizlet outlines";

/// `mesh` with a cell field that tells the functions below which cell each part was cut from.
cont::DataSet WithCellNumbers(cont::DataSet mesh);

/// `skin` is the surface of `WithCellNumbers(mesh)`. Its facets of curved cells are cut finer, into about
/// `mostFacets` in all, and follow the cells' shape functions.
cont::DataSet FollowCurvedCells(const cont::DataSet& mesh, const cont::DataSet& skin, Id mostFacets);

/// `triangles` are cut from `WithCellNumbers(faces)`, and have the same points.
cont::DataSet HideDiagonals(const cont::DataSet& faces, const cont::DataSet& triangles);

}  // namespace vizlet::converters::detail
