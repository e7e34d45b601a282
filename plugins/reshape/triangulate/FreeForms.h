#pragma once

#include <vizlet/cont/CellParts.h>

#include "triangulate/FillPolyhedron.h"

namespace vizlet::reshape {

/// The triangles of polygons and the tetrahedra of polyhedra. They are found ahead, on the host, since the
/// work needs memory that grows with the cell, and is too dear to do twice.
struct FreeForms {
  /// Cell `c` has the simplices from `Offsets[c]` up to `Offsets[c + 1]`. Empty if the mesh has no such
  /// cells.
  cont::ArrayHandle<Id> Offsets;
  /// The inner points are numbered after the mesh's own.
  cont::ArrayHandle<Id4> Simplices;
  std::vector<InnerPoint> InnerPoints;
  /// How many polyhedra could not be filled without overlap.
  Id Unsound = 0;
};

/// Whether cells of this shape are cut by `CutFreeForms`: those that may have faces of more than four
/// corners, which are often straight or concave at one.
VIZLET_EXEC constexpr bool IsFreeForm(UInt8 shape) {
  constexpr UInt8 quadraticPolygon = 36;
  return shape == CELL_SHAPE_POLYGON || shape == quadraticPolygon || shape == CELL_SHAPE_PENTAGONAL_PRISM ||
         shape == CELL_SHAPE_HEXAGONAL_PRISM || shape == CELL_SHAPE_POLYHEDRON;
}

FreeForms CutFreeForms(const cont::DataSet& mesh, const cont::CellParts& parts);

/// The coordinates and point fields of `mesh`, followed by those of the inner points, as a data set without
/// cells.
cont::DataSet AddInnerPoints(const cont::DataSet& mesh, const std::vector<InnerPoint>& points);

}  // namespace vizlet::reshape
