// Sizes of cells, and integrals over them, for every cell that `CellParts` knows.
#pragma once

#include <vizlet/exec/CellParts.h>
#include <vizlet/exec/detail/CellFrame.h>

namespace vizlet::exec {

namespace detail {

/// Each corner's value times `own`, plus its two neighbours' times `near`, plus the other's times `far`.
template <typename T>
VIZLET_EXEC Vec<T, 4> MixCorners(const Vec<T, 4>& values, Float64 own, Float64 near, Float64 far) {
  const auto mix = [&](IdComponent i) {
    return values[i] * own + (values[(i + 1) % 4] + values[(i + 3) % 4]) * near + values[(i + 2) % 4] * far;
  };
  return {mix(0), mix(1), mix(2), mix(3)};
}

/// The area element of a bilinear quadrilateral at each of its corners.
VIZLET_EXEC inline Vec<Vec3f_64, 4> FindCornerNormals(const Vec<Vec3f_64, 4>& at) {
  const Vec<Vec3f_64, 4> sides(at[1] - at[0], at[2] - at[1], at[3] - at[2], at[0] - at[3]);
  return {PlainCross(sides[3], sides[0]), PlainCross(sides[0], sides[1]), PlainCross(sides[1], sides[2]),
          PlainCross(sides[2], sides[3])};
}

}  // namespace detail

/// Calls `visit(polygon)` for each triangle of a strip, all wound alike, or each facet of another flat cell.
template <std::invocable<PointList> Visit>
VIZLET_EXEC void ForEachPolygon(const CellParts& parts, const CellParts::Cell& cell, const Visit& visit) {
  const bool isStrip = cell.Shape == CELL_SHAPE_TRIANGLE_STRIP;
  const IdComponent count = isStrip ? cell.Points.Count - 2 : parts.GetNumberOfFacets(cell);
  for (IdComponent i = 0; i < count; ++i) {
    visit(isStrip ? PointList{cell.Points.Ids, cell.Points.First + i, 0, nullptr, 3, i % 2 == 1}
                  : parts.GetFacet(cell, i));
  }
}

/// Integrates `density(place, area element)` over a polygon, and calls `add(corner, share)` with the part
/// that each corner's value would be multiplied by. A quadrilateral is the bilinear patch, and a larger
/// polygon the fan about its mean, so two cells agree on a warped face. The result is exact where the density
/// is bilinear over the patch, as the area element is, and its product with the place.
template <std::invocable<IdComponent> Place, std::invocable<Vec3f_64, Vec3f_64> Density, typename Add>
VIZLET_EXEC void SpreadOverPolygon(IdComponent count, const Place& place, const Density& density,
                                   const Add& add) {
  using Share = std::invoke_result_t<Density, Vec3f_64, Vec3f_64>;
  if (count == 3) {
    const Vec3f_64 first = place(0);
    const Share share = density(first, PlainCross(place(1) - first, place(2) - first)) / 6;
    for (IdComponent i = 0; i < 3; ++i) add(i, share);
  } else if (count == 4) {
    const Vec<Vec3f_64, 4> at(place(0), place(1), place(2), place(3));
    const Vec<Vec3f_64, 4> normals = detail::FindCornerNormals(at);
    Vec<Share, 4> densities;
    for (IdComponent i = 0; i < 4; ++i) densities[i] = density(at[i], normals[i]);
    const Vec<Share, 4> shares = detail::MixCorners(densities, 1.0 / 9, 1.0 / 18, 1.0 / 36);
    for (IdComponent i = 0; i < 4; ++i) add(i, shares[i]);
  } else if (count > 4) {
    Vec3f_64 middle(0);
    for (IdComponent i = 0; i < count; ++i) middle += place(i);
    middle /= count;
    Share ofMiddle(0);
    for (IdComponent before = count - 1, i = 0; i < count; before = i++) {
      const Share share = density(middle, PlainCross(place(before) - middle, place(i) - middle)) / 6;
      add(before, share);
      add(i, share);
      ofMiddle += share;
    }
    for (IdComponent i = 0; i < count; ++i) add(i, ofMiddle / count);
  }
}

namespace detail {

/// Fills the solid inside `face(0)` to `face(count - 1)` with cones from the mean of their corners, and
/// returns its volume, which is negative if they face inwards. Cones that stick out of a concave solid
/// cancel.
template <std::invocable<IdComponent> Face, std::invocable<Id> Place, std::invocable<Id, Float64> Add>
VIZLET_EXEC Float64 SpreadOverSolid(IdComponent count, const Face& face, const Place& place, const Add& add) {
  const auto forEachCorner = [&](const auto& visit) {
    for (IdComponent index = 0; index < count; ++index) {
      const auto corners = face(index);
      for (IdComponent i = 0; i < corners.Count; ++i) visit(corners[i]);
    }
  };
  Vec3f_64 apex(0);
  Float64 corners = 0;
  forEachCorner([&](Id corner) {
    apex += place(corner);
    ++corners;
  });
  apex /= corners;
  Float64 sum = 0;
  for (IdComponent index = 0; index < count; ++index) {
    const auto base = face(index);
    SpreadOverPolygon(
        base.Count, [&](IdComponent i) { return place(base[i]) - apex; },
        [](const Vec3f_64& at, const Vec3f_64& normal) { return Dot(at, normal); },
        [&](IdComponent i, Float64 share) {
          add(base[i], share / 4);
          sum += share;
        });
  }
  const Float64 ofApex = sum / (12 * corners);
  forEachCorner([&](Id corner) { add(corner, ofApex); });
  return sum / 3;
}

/// A face of a linear cell, by its places among the cell's points.
struct FaceNodes {
  const Int32* Nodes;
  IdComponent Count;

  VIZLET_EXEC Id operator[](IdComponent index) const { return Nodes[index]; }
};

/// A solid that is one piece reads each of its points once, and gives each one weight.
template <std::invocable<Id, Float64> Visit>
VIZLET_EXEC Float64 WeighLinearSolid(const CellParts& parts, const CellParts::Cell& cell,
                                     const Visit& visit) {
  constexpr IdComponent most = 12;
  const IdComponent count = Min(cell.Points.Count, most);
  Vec<Vec3f_64, most> places;
  Vec<Float64, most> weights(0);
  const Vec3f_64 origin = parts.Points.Get(cell.Points[0]);
  for (IdComponent i = 0; i < count; ++i) places[i] = parts.Points.Get(cell.Points[i]) - origin;
  const Float64 volume = SpreadOverSolid(
      parts.GetNumberOfFacets(cell),
      [&](IdComponent index) {
        const PointList facet = parts.GetFacet(cell, index);
        return FaceNodes{facet.Picks, facet.Count};
      },
      [&](Id node) { return places[node]; }, [&](Id node, Float64 weight) { weights[node] += weight; });
  // Surplus points have no weight, and may hold anything.
  for (IdComponent i = 0; i < count; ++i) {
    if (weights[i] != 0) visit(cell.Points[i], volume < 0 ? -weights[i] : weights[i]);
  }
  return Abs(volume);
}

/// A polyhedron, or a curved solid, whose inner nodes count too.
template <std::invocable<Id, Float64> Visit>
VIZLET_EXEC Float64 WeighOtherSolid(const CellParts& parts, const CellParts::Cell& cell, const Visit& visit) {
  const IdComponent facets = parts.GetNumberOfFacets(cell);
  if (facets == 0) return 0;
  const Vec3f_64 origin = parts.Points.Get(cell.Points[0]);
  const auto place = [&](Id point) { return parts.Points.Get(point) - origin; };
  const auto facet = [&](IdComponent index) { return parts.GetFacet(cell, index); };
  const Float64 volume = SpreadOverSolid(facets, facet, place, [](Id, Float64) {});
  const auto add = [&](Id point, Float64 weight) { visit(point, volume < 0 ? -weight : weight); };
  const IdComponent pieces = parts.GetNumberOfPieces(cell);
  for (IdComponent piece = 0; piece < Max(pieces, 1); ++piece) {
    SpreadOverSolid(
        pieces == 0 ? facets : parts.GetNumberOfPieceFaces(cell, piece),
        [&](IdComponent index) {
          return pieces == 0 ? facet(index) : parts.GetPieceFace(cell, piece, index);
        },
        place, add);
  }
  return Abs(volume);
}

template <std::invocable<Id, Float64> Visit>
VIZLET_EXEC Float64 WeighPolygon(const CellParts& parts, const PointList& polygon, const Visit& visit) {
  const Vec3f_64 origin = parts.Points.Get(polygon[0]);
  const auto place = [&](IdComponent i) { return parts.Points.Get(polygon[i]) - origin; };
  if (polygon.Count == 4) {
    const Vec<Vec3f_64, 4> normals = FindCornerNormals({Vec3f_64(0), place(1), place(2), place(3)});
    if (Dot(normals[0], normals[2]) >= 0 && Dot(normals[1], normals[3]) >= 0 &&
        Dot(normals[0], normals[1]) >= 0) {
      // Gauss's rule at four places, which follows a warp.
      constexpr Float64 far = 0.2113248654051871;
      const auto mix = [](const auto& values) {
        return MixCorners(values, (1 - far) * (1 - far), (1 - far) * far, far * far);
      };
      const Vec<Vec3f_64, 4> inner = mix(normals);
      const Vec4f_64 areas =
          Vec4f_64(Magnitude(inner[0]), Magnitude(inner[1]), Magnitude(inner[2]), Magnitude(inner[3])) / 4;
      const Vec4f_64 weights = mix(areas);
      for (IdComponent i = 0; i < 4; ++i) visit(polygon[i], weights[i]);
      return ReduceSum(areas);
    }
  }
  // Its shadow on its mean plane, where the parts that lie outside a concave polygon cancel.
  const Vec3f_64 normal = PolygonNormal(polygon.Count, place);
  const Float64 length = Magnitude(normal);
  if (length == 0) return 0;
  SpreadOverPolygon(
      polygon.Count, place, [&](const Vec3f_64&, const Vec3f_64& own) { return Dot(own, normal) / length; },
      [&](IdComponent i, Float64 weight) { visit(polygon[i], weight); });
  return length / 2;
}

/// The size of the box whose edges run from a cell's first point to three others, or fewer in a flat cell.
VIZLET_EXEC inline Float64 MeasureBox(const CellParts& parts, const CellParts::Cell& cell,
                                      const IdComponent3& ends) {
  const Vec3f_64 origin = parts.Points.Get(cell.Points[0]);
  const auto edge = [&](IdComponent axis) { return parts.Points.Get(cell.Points[ends[axis]]) - origin; };
  const Vec3f_64 normal = PlainCross(edge(0), edge(1));
  return cell.GetDimension() == 2 ? Magnitude(normal) : Abs(Dot(normal, edge(2)));
}

}  // namespace detail

/// Returns `CellSize`, and calls `visit(point, weight)` so that the sum of the weights times a field's values
/// at those points is the field's integral over the cell. It is exact for a field that is linear in space. A
/// point may come more than once, and in a concave cell a weight may be negative.
template <std::invocable<Id, Float64> Visit>
VIZLET_EXEC Float64 VisitPointWeights(const CellParts& parts, const CellParts::Cell& cell,
                                      const Visit& visit) {
  using Layout = ArrayPortalAnyPoints<Float64>::Layout;
  const IdComponent dimension = cell.GetDimension();
  const bool isSimplex = cell.Shape == CELL_SHAPE_TRIANGLE || cell.Shape == CELL_SHAPE_TETRA;
  const bool isBox = dimension > 1 && parts.GridCells[0] > 0 &&
                     (parts.Points.Kind == Layout::Uniform || parts.Points.Kind == Layout::Rectilinear);
  Float64 size = 0;
  if (isSimplex || isBox) {
    const IdComponent corners = isBox ? cell.Points.Count : dimension + 1;
    size = isBox ? detail::MeasureBox(parts, cell, {1, 3, 4})
                 : detail::MeasureBox(parts, cell, {1, 2, 3}) / (dimension == 2 ? 2 : 6);
    const Float64 weight = size / corners;
    for (IdComponent i = 0; i < corners; ++i) visit(cell.Points[i], weight);
  } else if (dimension == 3) {
    size = parts.GetNumberOfPieces(cell) == 1 ? detail::WeighLinearSolid(parts, cell, visit)
                                              : detail::WeighOtherSolid(parts, cell, visit);
  } else if (dimension == 2) {
    ForEachPolygon(parts, cell,
                   [&](const PointList& polygon) { size += detail::WeighPolygon(parts, polygon, visit); });
  } else if (dimension == 1) {
    for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet) {
      const PointList line = parts.GetFacet(cell, facet);
      for (IdComponent i = 1; i < line.Count; ++i) {
        const Float64 length = Magnitude(parts.Points.Get(line[i]) - parts.Points.Get(line[i - 1]));
        visit(line[i - 1], length / 2);
        visit(line[i], length / 2);
        size += length;
      }
    }
  }
  return size;
}

/// A cell's length, area or volume, whatever its winding; 0 for vertices. A warped quadrilateral face is
/// bilinear, and a curved cell is the flat-sided parts between its nodes.
template <std::same_as<CellParts::Cell> Cell>
VIZLET_EXEC Float64 CellSize(const CellParts& parts, const Cell& cell) {
  return VisitPointWeights(parts, cell, [](Id, Float64) {});
}

/// For a cell of two dimensions, calls `visit(point, area)` so that the sum of the dot products with a vector
/// field's values at those points is its flux, towards the side from which the cell runs anticlockwise.
template <std::invocable<Id, Vec3f_64> Visit>
VIZLET_EXEC void VisitPointAreas(const CellParts& parts, const CellParts::Cell& cell, const Visit& visit) {
  ForEachPolygon(parts, cell, [&](const PointList& polygon) {
    const Vec3f_64 origin = parts.Points.Get(polygon[0]);
    SpreadOverPolygon(
        polygon.Count, [&](IdComponent i) { return parts.Points.Get(polygon[i]) - origin; },
        [](const Vec3f_64&, const Vec3f_64& normal) { return normal; },
        [&](IdComponent i, const Vec3f_64& area) { visit(polygon[i], area); });
  });
}

}  // namespace vizlet::exec
