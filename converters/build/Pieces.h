// Splits, selects, gathers and compares the cells of meshes.
#pragma once

#include "converters/build/Cells.h"
#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// A mesh for each of the recorded pieces, or the one mesh if they are none or no longer describe it.
VIZLET_EXPORT std::vector<DataSet> SplitPieces(const DataSet& data);

/// The cells of these consecutive runs, with all of the points.
VIZLET_EXPORT DataSet SelectCells(const DataSet& data, std::span<const Run> cells);

/// The cells whose shape `keep` accepts, with all of the points.
VIZLET_EXPORT DataSet SelectCellsOfShapes(const DataSet& data, bool (*keep)(UInt8 shape));

/// Gives each polyhedron its own copy of the `faces` that `ofCells` lists for it by their numbers. Throws for
/// a face that does not exist.
VIZLET_EXPORT cont::PolyhedronFaces GatherFaces(const Lists& faces, const Lists& ofCells, Id points);

/// Whether two cell sets are stored in one way, and have the same shapes, point ids and faces.
VIZLET_EXPORT bool HaveSameCells(const cont::CellSet& a, const cont::CellSet& b);

}  // namespace vizlet::converters::detail
