// The mean, at each point, of the gradients that the cells around it have there. A point whose cells
// have all collapsed takes that of the points around it, in a second pass.
#include "gradient/CommonSolids.h"

namespace vizlet::derive {
namespace {

using exec::PointList;

/// Adds one cell's gradients to the sums at its points.
template <IdComponent N>
struct CellSlopes {
  using Value = Vec<Float64, N>;

  const exec::CellParts& Parts;
  const exec::CurvedCells& Curved;
  const exec::ArrayPortalAnyNumbers& Values;
  const Batch<N>& Part;
  const exec::ShareOf<Slopes<N>>& Sums;

  VIZLET_EXEC Vec3f_64 Place(Id point) const { return Parts.Points.Get(point); }
  VIZLET_EXEC Value Read(Id point) const { return Part.Read(Values, point); }

  VIZLET_EXEC void AddToAll(const PointList& points, const Slopes<N>& slopes) const {
    for (const Id point : points) Sums[point] += slopes;
  }

  VIZLET_EXEC Vec<Vec3f_64, 3> GetEdges(Id point, const Id3& ends) const {
    const Vec3f_64 origin = Place(point);
    return {Place(ends[0]) - origin, Place(ends[1]) - origin, Place(ends[2]) - origin};
  }
  VIZLET_EXEC Vec<Value, 3> GetRises(Id point, const Id3& ends) const {
    const Value base = Read(point);
    return {Read(ends[0]) - base, Read(ends[1]) - base, Read(ends[2]) - base};
  }

  /// The mean gradient of a solid, by Gauss's theorem.
  [[gnu::noinline]] VIZLET_EXEC Slopes<N> OfSolid(const exec::CellParts::Cell& cell) const {
    const Vec3f_64 origin = Place(cell.Points[0]);
    const Value base = Read(cell.Points[0]);
    Vec<Vec3f_64, N> moments{};
    Float64 volume = 0;
    Float64 areas = 0;
    for (IdComponent index = 0; index < Parts.GetNumberOfFacets(cell); ++index) {
      const PointList face = Parts.GetFacet(cell, index);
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

  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC void AddAnyShape(Id index) const {
    const exec::CellParts::Cell cell = Parts.GetCell(index);
    const PointList& points = cell.Points;
    if (Curved.IsCurved(index)) {
      AddNodes(Curved.GetCell(Parts, index));
    } else if (cell.Shape == CELL_SHAPE_TETRA) {
      const Id3 ends(points[1], points[2], points[3]);
      AddToAll(points, Slopes<N>::OfTetrahedron(GetEdges(points[0], ends), GetRises(points[0], ends)));
    } else if (cell.GetDimension() == 3) {
      AddCorners(cell);
    } else {
      AddParts(cell);
    }
  }

  /// The derivatives of a curved cell's place and values by its parametric coordinates.
  struct Tangents {
    Vec<Vec3f_64, 3> Edges;
    Vec<Value, 3> Rises;
  };
  [[gnu::noinline]] VIZLET_EXEC Tangents FindTangents(const exec::CurvedCell& cell,
                                                      const Vec3f_64& at) const {
    const Vec3f_64 origin = Place(cell.Points[0]);
    const Value base = Read(cell.Points[0]);
    Tangents found{Vec<Vec3f_64, 3>(Vec3f_64(0)), Vec<Value, 3>(Value(0))};
    cell.Basis.ForEachWeight(at, [&](IdComponent node, Float64, const Vec3f_64& slopes) {
      const Vec3f_64 offset = Place(cell.Points[node]) - origin;
      const Value rise = Read(cell.Points[node]) - base;
      for (IdComponent axis = 0; axis < 3; ++axis) {
        found.Edges[axis] += offset * slopes[axis];
        found.Rises[axis] += rise * slopes[axis];
      }
    });
    return found;
  }

  /// A node where the cell collapses, as at the tip of a crack, gets the gradient from a little way inside.
  [[gnu::noinline]] VIZLET_EXEC void AddNodes(const exec::CurvedCell& cell) const {
    const IdComponent dimension = cell.Basis.Dimension;
    const Vec3f_64 middle = cell.Basis.GetMiddle();
    const Float64 least = CollapsedShare * MeasureSpan(dimension, FindTangents(cell, middle).Edges);
    for (IdComponent node = 0; node < cell.Basis.NodeCount; ++node) {
      if (!Sums.Has(cell.Points[node])) continue;
      const Vec3f_64 at = cell.Basis.GetNodePlace(node);
      Tangents found = FindTangents(cell, at);
      if (!(MeasureSpan(dimension, found.Edges) >= least)) found = FindTangents(cell, Lerp(at, middle, 0.1));
      Sums[cell.Points[node]] += Slopes<N>::OfEdges(dimension, found.Edges, found.Rises);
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
    const auto reach = [&]<typename T>(const Vec<T, 8>& at, IdComponent i) {
      const IdComponent3 ends = GetCornerEnds(cell.Shape, i);
      return Vec<T, 3>(at[ends[0]] - at[i], at[ends[1]] - at[i], at[ends[2]] - at[i]);
    };
    Float64 least = 0;
    for (IdComponent i = 0; i < corners; ++i)
      least = Max(least, CollapsedShare * MeasureSpan(3, reach(places, i)));
    Slopes<N> whole;
    bool hasWhole = false;
    for (IdComponent i = 0; i < cell.Points.Count; ++i) {
      const Id point = cell.Points[i];
      if (!Sums.Has(point)) continue;
      Slopes<N> slopes;
      if (i < corners && MeasureSpan(3, reach(places, i)) >= least)
        slopes = Slopes<N>::OfEdges(3, reach(places, i), reach(values, i));
      if (!slopes.IsSound(3)) {
        if (!hasWhole) whole = OfSolid(cell);
        hasWhole = true;
        slopes = whole;
      }
      Sums[point] += slopes;
    }
  }

  VIZLET_EXEC void AddPolygon(const PointList& polygon) const {
    if (polygon.Count < 3) return;
    if (polygon.Count != 4) return AddToAll(polygon, OfPolygon(polygon));
    Vec<Vec3f_64, 4> places;
    Vec<Value, 4> values;
    for (IdComponent i = 0; i < 4; ++i) {
      places[i] = Place(polygon[i]);
      values[i] = Read(polygon[i]);
    }
    const auto reach = []<typename T>(const Vec<T, 4>& at, IdComponent i) {
      return Vec<T, 3>(at[(i + 1) % 4] - at[i], at[(i + 3) % 4] - at[i], T(0));
    };
    Vec4f_64 spans;
    for (IdComponent i = 0; i < 4; ++i) spans[i] = MeasureSpan(2, reach(places, i));
    const Float64 least = CollapsedShare * Max(Max(spans[0], spans[1]), Max(spans[2], spans[3]));
    for (IdComponent i = 0; i < 4; ++i) {
      if (!Sums.Has(polygon[i])) continue;
      const Slopes<N> slopes = Slopes<N>::OfEdges(2, reach(places, i), reach(values, i));
      Sums[polygon[i]] += slopes.IsSound(2) && spans[i] >= least ? slopes : OfPolygon(polygon);
    }
  }

  [[gnu::noinline]] VIZLET_EXEC void AddParts(const exec::CellParts::Cell& cell) const {
    if (cell.GetDimension() == 2)
      exec::ForEachPolygon(Parts, cell, [&](const PointList& polygon) { AddPolygon(polygon); });
    for (IdComponent facet = 0; cell.GetDimension() == 1 && facet < Parts.GetNumberOfFacets(cell); ++facet) {
      const PointList line = Parts.GetFacet(cell, facet);
      for (IdComponent i = 1; i < line.Count; ++i) {
        const Id3 end(line[i]);
        const Slopes<N> slopes =
            Slopes<N>::OfEdges(1, GetEdges(line[i - 1], end), GetRises(line[i - 1], end));
        Sums[line[i - 1]] += slopes;
        Sums[line[i]] += slopes;
      }
    }
  }
};

/// Sets `anyWeak` if any point's sum `IsWeak`, and keeps the sums if there is room for them.
template <IdComponent N>
struct AverageSlopes : worklet::WorkletSumOntoPoints {
  using ControlSignature = void(PointSharesIn, ExecObject parts, ExecObject curved, WholeArrayIn values,
                                WholeArrayOut gradients, AtomicArrayInOut anyWeak, WholeArrayOut kept);
  using Sum = Slopes<N>;
  static constexpr bool HasVectorVariants = true;
  static constexpr bool HasAddBatch = true;
  /// So many cells' numbers fit in the nearest cache.
  static constexpr IdComponent AtOnce = cont::IsCudaTwin ? 1 : 32;

  Batch<N> Part;

  VIZLET_EXEC void AddBatch(const Id* cells, IdComponent count, const exec::ShareOf<Sum>& sums,
                            const exec::CellParts& parts, const exec::CurvedCells& curved, const auto& values,
                            const auto&, const auto&, const auto&) const {
    // Copies that no call is given stay in registers.
    exec::ShareOf<Sum> own = sums;
    exec::ArrayPortalAnyNumbers numbers = values;
    for (IdComponent first = 0; first < count; first += AtOnce) {
      const IdComponent size = Min(count - first, IdComponent{AtOnce});
      CommonSolids<N, AtOnce> solids(parts, cells + first, size, numbers, Part, own);
      for (IdComponent i = 0; i < size; ++i) {
        if (!solids.AddTo(i, own))
          CellSlopes<N>{parts, curved, values, Part, sums}.AddAnyShape(cells[first + i]);
      }
    }
  }

  VIZLET_EXEC void Finish(Id point, const Sum& sum, const auto&, const auto&, const auto&,
                          const auto& gradients, const auto& anyWeak, const auto& kept) const {
    Part.Write(gradients, point, sum);
    if (sum.IsWeak()) anyWeak.Set(0, 1);
    if (kept.GetNumberOfValues() > 0) kept.Set(point, sum);
  }
};

template <IdComponent N>
struct FillWeakPoints : worklet::WorkletSumOntoPoints {
  using ControlSignature = void(PointSharesIn, ExecObject parts, WholeArrayIn own, WholeArrayInOut gradients);
  using Sum = Slopes<N>;

  Batch<N> Part;

  VIZLET_EXEC void Add(Id index, const auto& sums, const exec::CellParts& parts, const auto& own,
                       const auto&) const {
    const PointList points = parts.GetCell(index).Points;
    Sum all;
    for (const Id point : points) all += own.Get(point);
    for (const Id point : points) sums[point] += all;
  }

  /// In a layer of very thin cells all are weak, and each point keeps its own.
  VIZLET_EXEC void Finish(Id point, const Sum& around, const auto&, const auto& own,
                          const auto& gradients) const {
    if (own.Get(point).IsWeak() && own.Get(point).Weight < 1e-4 * around.Weight)
      Part.Write(gradients, point, around);
  }
};

}  // namespace

cont::UnknownArrayHandle DifferentiateOnCells(const cont::DataSet& mesh, const cont::Field& field) {
  const cont::CellParts parts(mesh);
  const cont::CurvedCells curved(mesh);
  const cont::PointShares shares(mesh);
  return DifferentiateInBatches(
      field, [&]<IdComponent N>(Batch<N> part, const auto& values, const auto& gradients) {
        const cont::Invoker invoke;
        const auto anyWeak = cont::make_ArrayHandle<UInt32>({0});
        const cont::ArrayHandle<Slopes<N>> sums;
        invoke(AverageSlopes<N>{{}, part}, shares, parts, curved, values, gradients, anyWeak, sums);
        if (anyWeak.ReadSpan()[0] == 0) return;
        sums.Allocate(mesh.GetNumberOfPoints());
        invoke(AverageSlopes<N>{{}, part}, shares, parts, curved, values, gradients, anyWeak, sums);
        invoke(FillWeakPoints<N>{{}, part}, shares, parts, sums, gradients);
      });
}

}  // namespace vizlet::derive
