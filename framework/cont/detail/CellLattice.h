#pragma once

#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont::detail {

/// Points with whole coordinates, so that all geometry on them is exact.
using Places = std::vector<Id3>;

/// A cell of ideal shape: where its nodes are, in VTK's order, and the convex pieces between them that fill
/// it. A flat piece's places go round it anticlockwise; those of a solid one are in any order.
struct CellLattice {
  Places Nodes;
  std::vector<Places> Pieces;
};

/// Three for each cell; none if the file gave none.
ArrayHandle<Id> FindCellDegrees(const DataSet& mesh);

/// The lattice of a cell with `nodeCount` nodes. `degrees` is zero unless a file gives them for each axis.
/// Throws `ErrorBadValue` for a type that has none, or a count that no cell of the type has.
CellLattice MakeCellLattice(UInt8 shape, IdComponent nodeCount, const Id3& degrees);

/// The faces of a convex solid, each anticlockwise as seen from outside.
std::vector<Places> FindHullFaces(const Places& corners);

}  // namespace vizlet::cont::detail
