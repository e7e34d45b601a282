#include "curved/Filling.h"

#include <map>

namespace vizlet::cut {
namespace {

using Domain = exec::CurvedBasis::Domain;

/// A cell by its corners' steps from a node of the lattice.
struct Pattern {
  UInt8 Shape;
  std::vector<Id3> Corners;
};

/// The patterns that fill space. Each layer of a pyramid is shifted by half a step against the one below.
std::vector<Pattern> ListPatterns(Domain form, IdComponent dimension) {
  const Id3 o(0);
  const Id3 x(1, 0, 0);
  const Id3 y(0, 1, 0);
  const Id3 z(0, 0, 1);
  if (dimension == 1) return {{CELL_SHAPE_LINE, {o, x}}};
  if (form == Domain::Pyramid) {
    return {{CELL_SHAPE_PYRAMID, {o, x, x + y, y, z}},
            {CELL_SHAPE_PYRAMID, {z, y + z, x + y + z, x + z, x + y}},
            {CELL_SHAPE_TETRA, {x, x + y, z, x + z}},
            {CELL_SHAPE_TETRA, {x + y, y, z, y + z}}};
  }
  if (form == Domain::Simplex && dimension == 3) {
    std::vector<Pattern> tetrahedra{{CELL_SHAPE_TETRA, {o, x, y, z}},
                                    {CELL_SHAPE_TETRA, {x + y, y + z, x + z, x + y + z}}};
    // The octahedron between those two, round one of its diagonals.
    const Vec<Id3, 4> ring(y, z, x + z, x + y);
    for (IdComponent i = 0; i < 4; ++i)
      tetrahedra.push_back({CELL_SHAPE_TETRA, {x, y + z, ring[i], ring[(i + 1) % 4]}});
    return tetrahedra;
  }
  std::vector<Pattern> patterns{{CELL_SHAPE_QUAD, {o, x, x + y, y}}};
  if (form != Domain::Box)
    patterns = {{CELL_SHAPE_TRIANGLE, {o, x, y}}, {CELL_SHAPE_TRIANGLE, {x, x + y, y}}};
  for (Pattern& prism : patterns) {
    if (dimension == 2) break;
    prism.Shape = form == Domain::Box ? CELL_SHAPE_HEXAHEDRON : CELL_SHAPE_WEDGE;
    for (std::size_t i = 0, count = prism.Corners.size(); i < count; ++i)
      prism.Corners.push_back(prism.Corners[i] + z);
  }
  return patterns;
}

Filling FillShape(Domain form, IdComponent dimension, Id steps) {
  const auto isInside = [&](const Id3& node) {
    if (form == Domain::Pyramid) return std::max(node[0], node[1]) + node[2] <= steps;
    return form == Domain::Box || node[0] + node[1] + (form == Domain::Simplex ? node[2] : 0) <= steps;
  };
  Filling filling;
  std::map<Id3, std::size_t> numbers;
  const Id3 size(steps, dimension > 1 ? steps : 1, dimension > 2 ? steps : 1);
  const std::vector<Pattern> patterns = ListPatterns(form, dimension);
  for (Id index = 0; index < ReduceProduct(size); ++index) {
    for (Pattern pattern : patterns) {
      for (Id3& corner : pattern.Corners) corner += exec::LogicalIndex(index, size);
      if (!std::ranges::all_of(pattern.Corners, isInside)) continue;
      Filling::Cell& cell = filling.Cells.emplace_back(Filling::Cell{pattern.Shape, {}});
      for (const Id3& corner : pattern.Corners) {
        const auto [entry, isNew] = numbers.emplace(corner, numbers.size());
        cell.Corners.push_back(entry->second);
        const Float64 shift = form == Domain::Pyramid ? static_cast<Float64>(corner[2]) / 2 : 0;
        if (isNew)
          filling.Places.push_back((Vec3f_64(corner) + Vec3f_64(shift, shift, 0)) /
                                   static_cast<Float64>(steps));
      }
      if (cell.Shape != CELL_SHAPE_TETRA) continue;
      const auto at = [&](std::size_t i) { return filling.Places[cell.Corners[i]]; };
      if (Dot(TriangleNormal(at(0), at(1), at(2)), at(3) - at(0)) < 0)
        std::swap(cell.Corners[0], cell.Corners[1]);
    }
  }
  return filling;
}

/// The octahedra are cut along the line between the middles of a tetrahedron's edges 0-1 and 2-3. If one of
/// those is much the shortest, that gives slivers, which fold where the cell is bent.
bool WouldHaveSlivers(const exec::CurvedCell& cell) {
  if (cell.Basis.GetSimplexDimension() != 3) return false;
  const auto length = [&](IdComponent from, IdComponent to) {
    return Magnitude(cell.Coordinates.Get(cell.Points[to]) - cell.Coordinates.Get(cell.Points[from]));
  };
  return Min(length(0, 1), length(2, 3)) < 0.45 * Min(length(0, 2), length(1, 3));
}

}  // namespace

const Filling& Fillings::Get(const exec::CurvedCell& cell, Id steps) {
  const bool isTurned = WouldHaveSlivers(cell);
  Filling& filling = known_[{cell.Basis.Form, cell.Basis.Dimension, steps, isTurned}];
  if (!filling.Cells.empty()) return filling;
  filling = FillShape(cell.Basis.Form, cell.Basis.Dimension, steps);
  if (isTurned) {
    for (Vec3f_64& place : filling.Places) place = Vec3f_64(place[2], place[0], place[1]);
  }
  return filling;
}

}  // namespace vizlet::cut
