// The mean, at each point, of the gradients that the cells around it have there.
#include <vizlet/exec/CellIntegral.h>
#include <vizlet/vizlet.h>
#include <vizlet/worklet/WorkletSumOntoPoints.h>

#include "Corners.h"
#include "gradient/Slopes.h"

namespace vizlet::derive {
namespace {

using exec::PointList;

/// Adds one cell's gradients to the sums at its points.
template <IdComponent N>
struct CellSlopes {
  using Value = Vec<Float64, N>;

  const exec::CellParts& Parts;
  const exec::ArrayPortalAnyNumbers& Values;
  const Batch<N>& Part;
  const exec::ShareOf<Slopes<N>>& Sums;

  VIZLET_EXEC Vec3f_64 Place(Id point) const { return Parts.Points.Get(point); }
  VIZLET_EXEC Value Read(Id point) const { return Part.Read(Values, point); }

  VIZLET_EXEC void AddToAll(const PointList& points, const Slopes<N>& slopes) const {
    for (IdComponent i = 0; i < points.Count; ++i) Sums[points[i]] += slopes;
  }

  /// From the edges between a point and the leading `Dimension` of `ends`.
  template <IdComponent Dimension>
  VIZLET_EXEC Slopes<N> AtCorner(Id point, const Id3& ends) const {
    const Vec3f_64 origin = Place(point);
    const Value base = Read(point);
    Vec<Vec3f_64, 3> edges{};
    Vec<Value, 3> rises{};
    for (IdComponent i = 0; i < Dimension; ++i) {
      edges[i] = Place(ends[i]) - origin;
      rises[i] = Read(ends[i]) - base;
    }
    return Slopes<N>::OfEdges(Dimension, edges, rises);
  }

  /// The mean gradient of a solid, by Gauss's theorem: one of a curved cell's pieces, or with -1 a whole
  /// cell.
  [[gnu::noinline]] VIZLET_EXEC Slopes<N> OfSolid(const exec::CellParts::Cell& cell,
                                                  IdComponent piece) const {
    const Vec3f_64 origin = Place(cell.Points[0]);
    const Value base = Read(cell.Points[0]);
    Vec<Vec3f_64, N> moments{};
    Float64 volume = 0;
    Float64 areas = 0;
    const IdComponent faces =
        piece < 0 ? Parts.GetNumberOfFacets(cell) : Parts.GetNumberOfPieceFaces(cell, piece);
    for (IdComponent index = 0; index < faces; ++index) {
      const PointList face = piece < 0 ? Parts.GetFacet(cell, index) : Parts.GetPieceFace(cell, piece, index);
      const auto place = [&](IdComponent i) { return Place(face[i]) - origin; };
      exec::SpreadOverPolygon(
          face.Count, place, [](const Vec3f_64&, const Vec3f_64& normal) { return normal; },
          [&](IdComponent i, const Vec3f_64& area) {
            const Value rise = Read(face[i]) - base;
            for (IdComponent c = 0; c < N; ++c) moments[c] += area * rise[c];
            volume += Dot(area, place(i)) / 3;
            areas += ReduceSum(Abs(area));
          });
    }
    // A cube's six faces have the area 6 to its volume of 1.
    return Slopes<N>::OfMoments(moments, volume, areas * areas * areas / 216);
  }

  /// The same in the mean plane of a polygon.
  VIZLET_EXEC Slopes<N> OfPolygon(const PointList& polygon) const {
    const Vec3f_64 origin = Place(polygon[0]);
    const Value base = Read(polygon[0]);
    Vec3f_64 normal(0);
    Vec<Vec3f_64, N> moments{};
    Float64 longest = 0;
    for (IdComponent before = polygon.Count - 1, i = 0; i < polygon.Count; before = i++) {
      const Vec3f_64 from = Place(polygon[before]) - origin;
      const Vec3f_64 edge = Place(polygon[i]) - origin - from;
      const Value rises = (Read(polygon[before]) - base) + (Read(polygon[i]) - base);
      normal += PlainCross(from, edge);
      for (IdComponent c = 0; c < N; ++c) moments[c] += edge * rises[c];
      longest = Max(longest, Dot(edge, edge));
    }
    for (IdComponent c = 0; c < N; ++c) moments[c] = PlainCross(moments[c], normal);
    const Float64 size = Dot(normal, normal);
    return Slopes<N>::OfMoments(moments, size, size * longest * longest) * Slopes<N>::LowerWeight;
  }

  /// The same as `AddCorners` for a shape that is known, which is several times faster. Does nothing, and
  /// returns false, if a corner is not sound.
  template <UInt8 Shape>
  VIZLET_EXEC bool AddSoundCorners(const exec::CellParts::Cell& cell) const {
    constexpr IdComponent count = CellShapePointCount(Shape);
    constexpr IdComponent corners = Shape == CELL_SHAPE_TETRA ? 1 : CountCorners(Shape);
    Vec<Id, count> ids;
    Vec<Vec3f_64, count> places;
    Vec<Value, count> values;
    VIZLET_UNROLL
    for (IdComponent i = 0; i < count; ++i) {
      ids[i] = cell.Points[i];
      places[i] = Place(ids[i]);
      values[i] = Read(ids[i]);
    }
    const auto ofEdges = [&](const auto& reach) {
      return Slopes<N>::OfEdges(3, reach(places), reach(values));
    };
    Vec<Slopes<N>, corners + 1> slopes;
    bool areSound = true;
    VIZLET_UNROLL
    for (IdComponent i = 0; i < corners; ++i) {
      const IdComponent3 ends = GetCornerEnds(Shape, i);
      slopes[i] = ofEdges([&]<typename T>(const Vec<T, count>& at) {
        return Vec<T, 3>(at[ends[0]] - at[i], at[ends[1]] - at[i], at[ends[2]] - at[i]);
      });
      areSound &= slopes[i].IsSound(3);
    }
    if constexpr (Shape == CELL_SHAPE_PYRAMID) {
      // Gauss's theorem comes to the diagonals of the base, and the way from its middle to the apex.
      slopes[4] = ofEdges([&]<typename T>(const Vec<T, count>& at) {
        return Vec<T, 3>(at[2] - at[0], at[3] - at[1],
                         ((at[4] - at[0]) + (at[4] - at[1]) + (at[4] - at[2]) + (at[4] - at[3])) * 0.25);
      });
    }
    if (Shape != CELL_SHAPE_TETRA && !areSound) return false;
    VIZLET_UNROLL
    for (IdComponent i = 0; i < count; ++i) Sums[ids[i]] += slopes[Shape == CELL_SHAPE_TETRA ? 0 : i];
    return true;
  }

  [[gnu::flatten]] VIZLET_EXEC bool AddCommonShape(const exec::CellParts::Cell& cell) const {
    if (cell.Points.Count != CellShapePointCount(cell.Shape)) return false;
    if (cell.Shape == CELL_SHAPE_TETRA) return AddSoundCorners<CELL_SHAPE_TETRA>(cell);
    if (cell.Shape == CELL_SHAPE_HEXAHEDRON) return AddSoundCorners<CELL_SHAPE_HEXAHEDRON>(cell);
    if (cell.Shape == CELL_SHAPE_WEDGE) return AddSoundCorners<CELL_SHAPE_WEDGE>(cell);
    return cell.Shape == CELL_SHAPE_PYRAMID && AddSoundCorners<CELL_SHAPE_PYRAMID>(cell);
  }

  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC void AddAnyShape(Id index) const {
    const exec::CellParts::Cell cell = Parts.GetCell(index);
    const PointList& points = cell.Points;
    if (cell.Shape == CELL_SHAPE_TETRA) {
      AddToAll(points, AtCorner<3>(points[0], {points[1], points[2], points[3]}));
    } else if (cell.GetDimension() == 3 && Parts.GetNumberOfPieces(cell) <= 1) {
      AddCorners(cell);
    } else {
      AddParts(cell);
    }
  }

  /// A point that is no sound corner gets the whole cell's gradient: an apex, a collapsed or a surplus point.
  VIZLET_EXEC void AddCorners(const exec::CellParts::Cell& cell) const {
    const IdComponent corners = CountCorners(cell.Shape);
    Vec<Vec3f_64, 8> places;
    Vec<Value, 8> values;
    for (IdComponent i = 0; corners > 0 && i < CellShapePointCount(cell.Shape); ++i) {
      places[i] = Place(cell.Points[i]);
      values[i] = Read(cell.Points[i]);
    }
    Slopes<N> whole;
    bool hasWhole = false;
    for (IdComponent i = 0; i < cell.Points.Count; ++i) {
      const Id point = cell.Points[i];
      if (!Sums.Has(point)) continue;
      Slopes<N> slopes;
      if (i < corners) {
        const IdComponent3 ends = GetCornerEnds(cell.Shape, i);
        const auto reach = [&]<typename T>(const Vec<T, 8>& at) {
          return Vec<T, 3>(at[ends[0]] - at[i], at[ends[1]] - at[i], at[ends[2]] - at[i]);
        };
        slopes = Slopes<N>::OfEdges(3, reach(places), reach(values));
      }
      if (!slopes.IsSound(3)) {
        if (!hasWhole) whole = OfSolid(cell, -1);
        hasWhole = true;
        slopes = whole;
      }
      Sums[point] += slopes;
    }
  }

  VIZLET_EXEC void AddPolygon(const PointList& polygon) const {
    if (polygon.Count < 3) return;
    if (polygon.Count != 4) return AddToAll(polygon, OfPolygon(polygon));
    for (IdComponent i = 0; i < 4; ++i) {
      if (!Sums.Has(polygon[i])) continue;
      const Slopes<N> slopes = AtCorner<2>(polygon[i], {polygon[(i + 1) % 4], polygon[(i + 3) % 4], 0});
      Sums[polygon[i]] += slopes.IsSound(2) ? slopes : OfPolygon(polygon);
    }
  }

  [[gnu::noinline]] VIZLET_EXEC void AddParts(const exec::CellParts::Cell& cell) const {
    if (cell.GetDimension() == 2)
      exec::ForEachPolygon(Parts, cell, [&](const PointList& polygon) { AddPolygon(polygon); });
    for (IdComponent facet = 0; cell.GetDimension() == 1 && facet < Parts.GetNumberOfFacets(cell); ++facet) {
      const PointList line = Parts.GetFacet(cell, facet);
      for (IdComponent i = 1; i < line.Count; ++i) {
        const Slopes<N> slopes = AtCorner<1>(line[i - 1], Id3(line[i]));
        Sums[line[i - 1]] += slopes;
        Sums[line[i]] += slopes;
      }
    }
    for (IdComponent piece = 0; piece < Parts.GetNumberOfPieces(cell); ++piece) {
      const Slopes<N> slopes = OfSolid(cell, piece);
      for (IdComponent face = 0; face < Parts.GetNumberOfPieceFaces(cell, piece); ++face)
        AddToAll(Parts.GetPieceFace(cell, piece, face), slopes);
    }
  }
};

template <IdComponent N>
struct AverageSlopes : worklet::WorkletSumOntoPoints {
  using ControlSignature = void(PointSharesIn, ExecObject parts, WholeArrayIn values,
                                WholeArrayOut gradients);
  using Sum = Slopes<N>;
  static constexpr bool HasVectorVariants = false;

  Batch<N> Part;

  VIZLET_EXEC void Add(Id index, const auto& sums, const exec::CellParts& parts, const auto& values,
                       const auto&) const {
    const CellSlopes<N> slopes{parts, values, Part, sums};
    if (!slopes.AddCommonShape(parts.GetCell(index))) slopes.AddAnyShape(index);
  }

  VIZLET_EXEC void Finish(Id point, const Sum& sum, const auto&, const auto&, const auto& gradients) const {
    Part.Write(gradients, point, sum);
  }
};

}  // namespace

cont::UnknownArrayHandle DifferentiateOnCells(const cont::DataSet& mesh, const cont::Field& field) {
  const cont::CellParts parts(mesh);
  const cont::PointShares shares(mesh);
  return DifferentiateInBatches(
      field, [&]<IdComponent N>(Batch<N> part, const auto& values, const auto& gradients) {
        cont::Invoker{}(AverageSlopes<N>{{}, part}, shares, parts, values, gradients);
      });
}

}  // namespace vizlet::derive
