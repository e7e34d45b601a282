#pragma once

#include <vector>

#include <vizlet/exec/CurvedBasis.h>

namespace vizlet::cut {

/// A curved cell's parametric shape, filled with linear cells that are wound like it. Two shapes divide a
/// face that they share in the same way.
struct Filling {
  struct Cell {
    UInt8 Shape;
    std::vector<std::size_t> Corners;
  };

  std::vector<Vec3f_64> Places;
  std::vector<Cell> Cells;
};

/// The filling that divides each edge into `steps`.
Filling FillShape(exec::CurvedBasis::Domain form, IdComponent dimension, Id steps);

}  // namespace vizlet::cut
