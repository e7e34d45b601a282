// The functions of `CellIntegral.h` for meshes that may have curved cells, which are integrated with their
// own shape functions by Gauss's rule.
#pragma once

#include <vizlet/exec/CellIntegral.h>
#include <vizlet/exec/CurvedCells.h>

namespace vizlet::exec {

namespace detail {

/// Integrates `density(tangents)` over a cell, and calls `add(point, share)` with the part that each node's
/// value would be multiplied by.
template <std::invocable<Vec<Vec3f_64, 3>> Density, typename Add>
[[gnu::noinline]] VIZLET_EXEC auto SpreadOverCurved(const CellParts& parts, const CurvedCells& curved,
                                                    Id index, const Density& density, const Add& add) {
  using Share = std::invoke_result_t<Density, Vec<Vec3f_64, 3>>;
  const CurvedCell cell = curved.GetCell(parts, index);
  // These nodes are added once, and any others once for each place of the rule.
  constexpr IdComponent gathered = 64;
  Vec<Share, gathered> shares(Share(0));
  Share total(0);
  curved.ForEachGaussPlace(cell.Basis, [&](const Vec3f_64& at, Float64 ofPlace) {
    const Share share = density(cell.GetFrame(at).Tangents) * ofPlace;
    total += share;
    cell.Basis.ForEachWeight(at, [&](IdComponent node, Float64 weight, const Vec3f_64&) {
      if (node < gathered)
        shares[node] += share * weight;
      else
        add(cell.Points[node], share * weight);
    });
  });
  for (IdComponent node = 0; node < Min(cell.Basis.NodeCount, gathered); ++node)
    add(cell.Points[node], shares[node]);
  return total;
}

/// The length, area or volume at a place, for each unit of parametric size. It is negative where a solid is
/// wound the other way than in its middle, so that an overlap cancels.
class CurvedDensity {
public:
  VIZLET_EXEC explicit CurvedDensity(const CurvedCell& cell) : dimension_(cell.Basis.Dimension) {
    if (dimension_ == 3 && (*this)(cell.GetFrame(cell.Basis.GetMiddle()).Tangents) < 0) sign_ = -1;
  }

  VIZLET_EXEC Float64 operator()(const Vec<Vec3f_64, 3>& tangents) const {
    if (dimension_ == 1) return Magnitude(tangents[0]);
    const Vec3f_64 area = PlainCross(tangents[0], tangents[1]);
    return dimension_ == 2 ? Magnitude(area) : sign_ * Dot(area, tangents[2]);
  }

private:
  IdComponent dimension_;
  Float64 sign_ = 1;
};

}  // namespace detail

/// Returns a cell's size, and calls `visit(point, weight)` so that the sum of the weights times a field's
/// values at those points is its integral. A point may come more than once, and a weight may be negative.
template <std::invocable<Id, Float64> Visit>
VIZLET_EXEC Float64 VisitPointWeights(const CellParts& parts, const CurvedCells& curved,
                                      const CellParts::Cell& cell, const Visit& visit) {
  if (!curved.IsCurved(cell.Index)) return VisitPointWeights(parts, cell, visit);
  const detail::CurvedDensity density(curved.GetCell(parts, cell.Index));
  return Abs(detail::SpreadOverCurved(parts, curved, cell.Index, density, visit));
}

/// A cell's length, area or volume, whatever its winding; 0 for vertices.
template <std::same_as<CellParts::Cell> Cell>
VIZLET_EXEC Float64 CellSize(const CellParts& parts, const CurvedCells& curved, const Cell& cell) {
  if (!curved.IsCurved(cell.Index)) return CellSize(parts, cell);
  const CurvedCell own = curved.GetCell(parts, cell.Index);
  const detail::CurvedDensity density(own);
  Float64 size = 0;
  curved.ForEachGaussPlace(own.Basis, [&](const Vec3f_64& at, Float64 weight) {
    size += density(own.GetFrame(at).Tangents) * weight;
  });
  return Abs(size);
}

/// For a cell of two dimensions, calls `visit(point, area)` so that the sum of the dot products with a vector
/// field's values at those points is its flux, towards the side from which the cell runs anticlockwise.
template <std::invocable<Id, Vec3f_64> Visit>
VIZLET_EXEC void VisitPointAreas(const CellParts& parts, const CurvedCells& curved,
                                 const CellParts::Cell& cell, const Visit& visit) {
  if (!curved.IsCurved(cell.Index)) return VisitPointAreas(parts, cell, visit);
  const auto area = [](const Vec<Vec3f_64, 3>& tangents) { return PlainCross(tangents[0], tangents[1]); };
  detail::SpreadOverCurved(parts, curved, cell.Index, area, visit);
}

/// For a cell of one dimension, calls `visit(point, step)` so that the sum of the dot products with a vector
/// field's values at those points is its integral along the line, from the first point on.
template <std::invocable<Id, Vec3f_64> Visit>
VIZLET_EXEC void VisitPointSteps(const CellParts& parts, const CurvedCells& curved,
                                 const CellParts::Cell& cell, const Visit& visit) {
  if (curved.IsCurved(cell.Index)) {
    const auto step = [](const Vec<Vec3f_64, 3>& tangents) { return tangents[0]; };
    detail::SpreadOverCurved(parts, curved, cell.Index, step, visit);
    return;
  }
  for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet) {
    const PointList line = parts.GetFacet(cell, facet);
    for (IdComponent i = 1; i < line.Count; ++i) {
      const Vec3f_64 half = (parts.Points.Get(line[i]) - parts.Points.Get(line[i - 1])) / 2;
      visit(line[i - 1], half);
      visit(line[i], half);
    }
  }
}

}  // namespace vizlet::exec
