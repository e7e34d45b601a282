// Gauss's rules over a face or a line. They are exact for the product of a field, the place and the area
// element on triangles, bilinear quadrilaterals and straight lines, which a moment needs and the weights of
// `CellIntegral.h` do not give.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::measure {

/// The two places of Gauss's rule between 0 and 1.
VIZLET_EXEC inline Vec2f_64 GetGaussPair() { return {0.5 - 0.5 / Sqrt(3.0), 0.5 + 0.5 / Sqrt(3.0)}; }

/// `Read(point)` gives a `Vec` of doubles: the place and the values there. `Visit(values, element)` is called
/// with those at each place of a rule, and with that place's part of the area vector, or of the way along a
/// line. The first three values must be the place.
template <std::invocable<Id> Read, std::invocable<std::invoke_result_t<Read, Id>, Vec3f_64> Visit>
struct SurfaceRule {
  const Read& ReadPoint;
  const Visit& VisitPlace;

  /// Covers a cell of one or two dimensions.
  VIZLET_EXEC void Cover(const exec::CellParts& parts, const exec::CurvedCells& curved,
                         const exec::CellParts::Cell& cell) const {
    if (curved.IsCurved(cell.Index)) {
      CoverCurved(curved, curved.GetCell(parts, cell.Index));
    } else if (cell.GetDimension() == 1) {
      for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet)
        CoverLine(parts.GetFacet(cell, facet));
    } else {
      exec::ForEachPolygon(parts, cell, [&](const exec::PointList& corners) { CoverPolygon(corners); });
    }
  }

private:
  using Values = std::invoke_result_t<Read, Id>;

  VIZLET_EXEC static Vec3f_64 GetPlace(const Values& values) { return {values[0], values[1], values[2]}; }

  VIZLET_EXEC void CoverCurved(const exec::CurvedCells& curved, const exec::CurvedCell& cell) const {
    curved.ForEachGaussPlace(cell.Basis, [&](const Vec3f_64& at, Float64 share) {
      Values values(0);
      cell.Basis.ForEachWeight(at, [&](IdComponent node, Float64 weight, const Vec3f_64&) {
        values += ReadPoint(cell.Points[node]) * weight;
      });
      const Vec<Vec3f_64, 3> tangents = cell.GetFrame(at).Tangents;
      VisitPlace(values,
                 (cell.Basis.Dimension == 1 ? tangents[0] : PlainCross(tangents[0], tangents[1])) * share);
    });
  }

  VIZLET_EXEC void CoverLine(const exec::PointList& line) const {
    for (IdComponent i = 1; i < line.Count; ++i) {
      const Values start = ReadPoint(line[i - 1]);
      const Values way = ReadPoint(line[i]) - start;
      for (const Float64 along : GetGaussPair()) VisitPlace(start + way * along, GetPlace(way) / 2);
    }
  }

  /// One of more than four corners is the fan of triangles about their mean.
  VIZLET_EXEC void CoverPolygon(const exec::PointList& corners) const {
    const auto at = [&](IdComponent corner) { return ReadPoint(corners[corner]); };
    if (corners.Count == 3) return CoverTriangle(at(0), at(1), at(2));
    if (corners.Count == 4) return CoverQuadrilateral(at(0), at(1), at(2), at(3));
    Values middle(0);
    for (IdComponent i = 0; i < corners.Count; ++i) middle += at(i) / static_cast<Float64>(corners.Count);
    for (IdComponent before = corners.Count - 1, i = 0; i < corners.Count; before = i++)
      CoverTriangle(middle, at(before), at(i));
  }

  VIZLET_EXEC void CoverTriangle(const Values& a, const Values& b, const Values& c) const {
    const Vec3f_64 third = PlainCross(GetPlace(b - a), GetPlace(c - a)) / 6;
    VisitPlace((a + b) / 2, third);
    VisitPlace((b + c) / 2, third);
    VisitPlace((c + a) / 2, third);
  }

  VIZLET_EXEC void CoverQuadrilateral(const Values& a, const Values& b, const Values& c,
                                      const Values& d) const {
    for (const Float64 r : GetGaussPair()) {
      const Values low = a + (b - a) * r;
      const Values across = d + (c - d) * r - low;
      for (const Float64 s : GetGaussPair()) {
        const Vec3f_64 along = GetPlace((b - a) * (1 - s) + (c - d) * s);
        VisitPlace(low + across * s, PlainCross(along, GetPlace(across)) / 4);
      }
    }
  }
};

}  // namespace vizlet::measure
