#pragma once

#include "converters/build/Cells.h"

namespace vizlet::converters::detail {

/// A mesh as finite-volume solvers store it. A face has three points or more, which run anticlockwise seen
/// from outside its owner. A negative cell is none, and the last faces need no entry for a neighbour.
struct MeshFaces {
  std::span<const Int32> Offsets;
  std::span<const Int32> Points;
  std::span<const Int32> Owners;
  std::span<const Int32> Neighbours;

  std::span<const Int32> GetFace(Id face) const {
    return Points.subspan(AsSize(Offsets[AsSize(face)]),
                          AsSize(Offsets[AsSize(face) + 1] - Offsets[AsSize(face)]));
  }
};

/// The cells that faces with sound labels bound: hexahedra, wedges, pyramids and tetrahedra, and any other as
/// a polyhedron.
cont::UnknownCellSet BuildCellsOfFaces(const MeshFaces& faces, Id points, Id cells);

}  // namespace vizlet::converters::detail
