#pragma once

#include <vizlet/worklet/WorkletMapField.h>

#include "triangulate/FreeForms.h"

namespace vizlet::reshape {

/// The simplest shape of a dimension.
VIZLET_EXEC constexpr UInt8 GetSimplexShape(IdComponent dimension) {
  return Vec<UInt8, 4>(CELL_SHAPE_VERTEX, CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_TETRA)[dimension];
}

/// Cuts each visible cell into vertices, lines, triangles or tetrahedra of positive volume.
///
/// Every face is cut into the fan from its lowest point id, and every convex piece into the cones from its
/// own lowest. The two cells at a face so cut it alike, without knowing of each other. The octahedra in a
/// curved tetrahedron have only triangles, so they are free to take an apex from which they do not fold.
template <std::signed_integral Index>
struct EmitSimplices : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cells, ExecObject parts, WholeArrayIn freeOffsets,
                                WholeArrayIn freeSimplices, EmitOut connectivity, EmitOut shapes,
                                EmitOut sources);

  bool KeepsShapes;
  bool KeepsSources;

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, const auto& freeOffsets,
                              const auto& freeSimplices, auto& connectivity, auto& shapes,
                              auto& sources) const {
    if (!parts.IsVisible(index)) return;
    const exec::CellParts::Cell cell = parts.GetCell(index);
    const IdComponent dimension = cell.GetDimension();
    IdComponent count = 0;
    const auto add = [&](const Id4& points) {
      connectivity(dimension + 1, [&](IdComponent i) { return static_cast<Index>(points[i]); });
      ++count;
    };
    if (IsFreeForm(cell.Shape)) {
      for (Id simplex = freeOffsets.Get(index); simplex < freeOffsets.Get(index + 1); ++simplex)
        add(freeSimplices.Get(simplex));
    } else if (dimension == 3) {
      CutSolid(parts, cell, !connectivity.IsCounting && parts.IsInverted(cell), add);
    } else {
      for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet)
        CutFlat(parts, cell, parts.GetFacet(cell, facet), add);
    }
    if (KeepsShapes) shapes(count, [&](IdComponent) { return GetSimplexShape(dimension); });
    if (KeepsSources) sources(count, [&](IdComponent) { return index; });
  }

private:
  static constexpr UInt8 QuadraticTetra = 24;
  static constexpr UInt8 LagrangeTetra = 71;

  VIZLET_EXEC static IdComponent FindLowest(const exec::PointList& points) {
    IdComponent lowest = 0;
    for (IdComponent i = 1; i < points.Count; ++i) lowest = points[i] < points[lowest] ? i : lowest;
    return lowest;
  }

  /// False where an edge has collapsed, as when a hexahedron stands for a wedge.
  VIZLET_EXEC static bool AreDistinct(Id a, Id b, Id c) { return a != b && b != c && c != a; }

  /// The corner of an octahedron from which its cones overlap least; `lowest` unless another is better.
  [[gnu::noinline]] VIZLET_EXEC static Id FindUnfoldedApex(const exec::CellParts& parts,
                                                           const exec::CellParts::Cell& cell,
                                                           IdComponent piece, Id lowest) {
    // The volume of the cones that are turned against the others.
    const auto measureFold = [&](Id apex) {
      const Vec3f_64 top = parts.Points.Get(apex);
      Vec2f_64 volumes(0);
      for (IdComponent index = 0; index < 8; ++index) {
        const exec::PointList face = parts.GetPieceFace(cell, piece, index);
        if (face[0] == apex || face[1] == apex || face[2] == apex) continue;
        const auto edge = [&](IdComponent i) { return parts.Points.Get(face[i]) - top; };
        const Float64 volume = Dot(PlainCross(edge(0), edge(1)), edge(2));
        volumes[volume < 0 ? 0 : 1] += Abs(volume);
      }
      return Min(volumes[0], volumes[1]);
    };
    Id best = lowest;
    Float64 least = measureFold(lowest);
    // Any face has an end of each of the three diagonals.
    const exec::PointList ends = parts.GetPieceFace(cell, piece, 0);
    for (IdComponent i = 0; i < 3 && least > 0; ++i) {
      if (const Float64 fold = measureFold(ends[i]); fold < least) {
        least = fold;
        best = ends[i];
      }
    }
    return best;
  }

  VIZLET_EXEC static void CutSolid(const exec::CellParts& parts, const exec::CellParts::Cell& cell,
                                   bool isInverted, const auto& add) {
    if (cell.Shape == CELL_SHAPE_TETRA)
      return add(
          {cell.Points[0], cell.Points[isInverted ? 2 : 1], cell.Points[isInverted ? 1 : 2], cell.Points[3]});
    for (IdComponent piece = 0; piece < parts.GetNumberOfPieces(cell); ++piece) {
      const IdComponent faces = parts.GetNumberOfPieceFaces(cell, piece);
      Id apex = std::numeric_limits<Id>::max();
      for (IdComponent index = 0; index < faces; ++index) {
        const exec::PointList face = parts.GetPieceFace(cell, piece, index);
        for (IdComponent i = 0; i < face.Count; ++i) apex = face[i] < apex ? face[i] : apex;
      }
      if (faces == 8 && (cell.Shape == QuadraticTetra || cell.Shape == LagrangeTetra))
        apex = FindUnfoldedApex(parts, cell, piece, apex);
      for (IdComponent index = 0; index < faces; ++index) {
        const exec::PointList face = parts.GetPieceFace(cell, piece, index);
        const IdComponent first = FindLowest(face);
        const auto corner = [&](IdComponent i) {
          return face[first + i < face.Count ? first + i : first + i - face.Count];
        };
        const Id a = corner(0);
        for (IdComponent i = 1; a != apex && i + 1 < face.Count; ++i) {
          const Id b = corner(i);
          const Id c = corner(i + 1);
          if (b != apex && c != apex && AreDistinct(a, b, c))
            add({a, isInverted ? b : c, isInverted ? c : b, apex});
        }
      }
    }
  }

  VIZLET_EXEC static void CutFlat(const exec::CellParts& parts, const exec::CellParts::Cell& cell,
                                  const exec::PointList& points, const auto& add) {
    const IdComponent dimension = cell.GetDimension();
    if (dimension < 2 || cell.Shape == CELL_SHAPE_TRIANGLE) {
      for (IdComponent i = 0; i + dimension < points.Count; ++i)
        add({points[i], points[i + (dimension > 0)], points[i + dimension], 0});
      return;
    }
    const auto addTriangle = [&](IdComponent a, IdComponent b, IdComponent c) {
      if (AreDistinct(points[a], points[b], points[c])) add({points[a], points[b], points[c], 0});
    };
    if (points.Count != 4 || cell.Shape == CELL_SHAPE_TRIANGLE_STRIP) {
      // Every other triangle of a strip runs backwards.
      for (IdComponent i = 0; i + 2 < points.Count; ++i) addTriangle(i + i % 2, i + 1 - i % 2, i + 2);
      return;
    }
    // The diagonal that lies outside a concave quadrilateral gives triangles that face opposite ways.
    const auto agreement = [&](IdComponent from) {
      const auto at = [&](IdComponent i) { return parts.Points.Get(points[(from + i) % 4]); };
      return Dot(TriangleNormal(at(0), at(1), at(2)), TriangleNormal(at(0), at(2), at(3)));
    };
    IdComponent from = FindLowest(points) % 2;
    if (const Float64 own = agreement(from); own <= 0 && agreement(from + 1) > own) from = 1 - from;
    addTriangle(from, from + 1, from + 2);
    addTriangle(from, from + 2, (from + 3) % 4);
  }
};

}  // namespace vizlet::reshape
