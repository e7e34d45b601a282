#pragma once

#include <map>
#include <tuple>

#include <vizlet/vizlet.h>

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

/// The filling of each shape, made when it is first met.
class Fillings {
public:
  /// The one that divides each edge into `steps`. If a tetrahedron has one short edge, so has each of its
  /// parts.
  const Filling& Get(const exec::CurvedCell& cell, Id steps);

private:
  std::map<std::tuple<exec::CurvedBasis::Domain, IdComponent, Id, bool>, Filling> known_;
};

}  // namespace vizlet::cut
