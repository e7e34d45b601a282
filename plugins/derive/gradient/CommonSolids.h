// The gradients at the corners of tetrahedra, hexahedra, wedges and pyramids, several cells at a time. A
// batch's cells are sorted by their shape, each shape's go through the lanes, and the results are then taken
// in the order of the cells. A cell with a corner that is not sound gets none here.
#pragma once

#include "Corners.h"
#include "gradient/Slopes.h"

namespace vizlet::derive {

/// Up to `Most` cells of one shape, and the gradients of `N` components in them.
template <UInt8 Shape, IdComponent N, IdComponent Most>
class SolidsOfShape {
public:
  static constexpr IdComponent PointCount = CellShapePointCount(Shape);

  /// Returns the cell's place among these.
  VIZLET_EXEC IdComponent Take(const exec::PointList& points) {
    VIZLET_UNROLL
    for (IdComponent i = 0; i < PointCount; ++i) ids_[i][count_] = points[i];
    return count_++;
  }

  /// Call it after the last `Take`.
  VIZLET_EXEC void Differentiate(const exec::ArrayPortalAnyPoints<Float64>& places,
                                 const exec::ArrayPortalAnyNumbers& values, const Batch<N>& part,
                                 const exec::ShareOf<Slopes<N>>& sums) {
    for (IdComponent spare = count_; spare % Lanes::Count != 0; ++spare) {
      for (IdComponent i = 0; i < PointCount; ++i) ids_[i][spare] = ids_[i][0];
    }
    // All is loaded before any is used, so that cache misses overlap.
    const IdComponent groups = (count_ + Lanes::Count - 1) / Lanes::Count;
    for (IdComponent group = 0; group < groups; ++group) {
      for (IdComponent i = 0; i < PointCount; ++i) {
        const Id* ids = ids_[i] + group * Lanes::Count;
        groups_[group].Samples[i] = {places.GetLanes(ids), part.ReadLanes(values, ids)};
      }
    }
    for (IdComponent group = 0; group < groups; ++group) {
      // These misses overlap with the arithmetic.
      for (IdComponent i = 0; sums.IsScattered() && i < PointCount * Lanes::Count; ++i)
        sums.Prefetch(ids_[i / Lanes::Count][group * Lanes::Count + i % Lanes::Count]);
      if constexpr (Shape == CELL_SHAPE_TETRA) {
        DifferentiateTetrahedra(groups_[group]);
      } else {
        DifferentiateCorners(groups_[group]);
      }
    }
  }

  /// Adds the gradients of the cell at `place` to the sums at its points, or returns false if it has none.
  VIZLET_EXEC bool AddTo(IdComponent place, const exec::ShareOf<Slopes<N>>& sums) const {
    const Group& group = groups_[static_cast<UInt32>(place) / Lanes::Count];
    const auto lane = static_cast<IdComponent>(static_cast<UInt32>(place) % Lanes::Count);
    if (group.IsSound[lane] == 0) return false;
    Slopes<N> slopes;
    VIZLET_UNROLL
    for (IdComponent i = 0; i < PointCount; ++i) {
      if (i < ResultCount) {
        for (IdComponent c = 0; c < N; ++c) {
          const Lanes3& sum = group.Results[i].Sum[c];
          slopes.Sum[c] = Vec3f_64(sum[0][lane], sum[1][lane], sum[2][lane]);
        }
        slopes.Weight = group.Results[i].Weight[lane];
      }
      sums[ids_[i][place]] += slopes;
    }
    return true;
  }

private:
  static constexpr IdComponent ResultCount = Shape == CELL_SHAPE_TETRA ? 1 : PointCount;

  /// A place and the values there, or the differences of those along an edge.
  struct Sample {
    Lanes3 Place;
    Vec<Lanes, N> Values;

    VIZLET_EXEC Sample operator+(const Sample& other) const {
      return {Place + other.Place, Values + other.Values};
    }
    VIZLET_EXEC Sample operator-(const Sample& other) const {
      return {Place - other.Place, Values - other.Values};
    }
  };
  /// `Slopes` in each lane.
  struct Result {
    Vec<Lanes3, N> Sum;
    Lanes Weight;
  };
  /// One cell for each lane.
  struct Group {
    Sample Samples[PointCount];
    Result Results[ResultCount];
    /// 1 or 0.
    Lanes IsSound;
  };

  /// Three edges that leave one point, and the areas that they span in pairs.
  struct Frame {
    Sample A;
    Sample B;
    Sample C;
    Lanes3 AreaAB = PlainCross(A.Place, B.Place);
    Lanes Size = Dot(AreaAB, C.Place);

    VIZLET_EXEC void Weigh(const Lanes& factor, const Lanes& weight, Result& result) const {
      Lanes3 areaBC = PlainCross(B.Place, C.Place);
      Lanes3 areaCA = PlainCross(C.Place, A.Place);
      for (IdComponent c = 0; c < N; ++c)
        result.Sum[c] = (areaBC * A.Values[c] + areaCA * B.Values[c] + AreaAB * C.Values[c]) * factor;
      result.Weight = weight;
    }
  };

  VIZLET_EXEC static Lanes Square(const Sample& edge) { return Dot(edge.Place, edge.Place); }
  VIZLET_EXEC static Lanes Greater(const Lanes& a, const Lanes& b) { return IfGreater(a, b, a, b); }

  /// `Slopes::OfTetrahedron`, for those that have the full weight.
  VIZLET_EXEC static void DifferentiateTetrahedra(Group& group) {
    const Sample* at = group.Samples;
    Frame frame{at[1] - at[0], at[2] - at[0], at[3] - at[0]};
    Lanes longest = Greater(Square(frame.A), Greater(Square(frame.B), Square(frame.C)));
    frame.Weigh(Lanes(1) / frame.Size, Lanes(1), group.Results[0]);
    group.IsSound =
        IfGreater(frame.Size * frame.Size, Lanes(1e-6) * longest * longest * longest, Lanes(1), Lanes(0));
  }

  /// `Slopes::OfEdges`. Clears `isSound` where the result is not.
  VIZLET_EXEC static void DifferentiateCorner(const Frame& frame, Result& result, Lanes& isSound) {
    Lanes bound = Square(frame.A) * Square(frame.B) * Square(frame.C);
    Lanes factor = frame.Size / Greater(frame.Size * frame.Size, Lanes(1e-6) * bound);
    frame.Weigh(factor, frame.Size * factor, result);
    isSound = IfGreater(result.Weight, Lanes(0.5), isSound, Lanes(0));
  }

  VIZLET_EXEC static void DifferentiateCorners(Group& group) {
    const Sample* at = group.Samples;
    Lanes isSound(1);
    Lanes least(Infinity64());
    Lanes most(0);
    for (IdComponent i = 0; i < CountCorners(Shape); ++i) {
      const IdComponent3 ends = GetCornerEnds(Shape, i);
      Frame frame{at[ends[0]] - at[i], at[ends[1]] - at[i], at[ends[2]] - at[i]};
      DifferentiateCorner(frame, group.Results[i], isSound);
      Lanes span = frame.Size * frame.Size;
      least = IfGreater(least, span, span, least);
      most = Greater(span, most);
    }
    if constexpr (Shape == CELL_SHAPE_PYRAMID) {
      // Gauss's theorem comes to the diagonals of the base, and the way from its middle to the apex.
      Sample rise = (at[4] - at[0]) + (at[4] - at[1]) + (at[4] - at[2]) + (at[4] - at[3]);
      const Lanes quarter(0.25);
      DifferentiateCorner(
          {at[2] - at[0], at[3] - at[1], {rise.Place * quarter, rise.Values * Vec<Lanes, N>(quarter)}},
          group.Results[4], isSound);
    }
    group.IsSound = IfGreater(Lanes(CollapsedShare) * most, least, Lanes(0), isSound);
  }

  static constexpr IdComponent MostGroups = (Most + Lanes::Count - 1) / Lanes::Count;

  Group groups_[MostGroups];
  Id ids_[PointCount][MostGroups * Lanes::Count];
  IdComponent count_ = 0;
};

/// Up to `Most` cells of any shapes.
template <IdComponent N, IdComponent Most>
class CommonSolids {
public:
  VIZLET_EXEC CommonSolids(const exec::CellParts& parts, const Id* cells, IdComponent count,
                           const exec::ArrayPortalAnyNumbers& values, const Batch<N>& part,
                           const exec::ShareOf<Slopes<N>>& sums) {
    for (IdComponent i = 0; i < count; ++i) {
      exec::CellParts::Cell cell = parts.GetCell(cells[i]);
      const auto fits = [&](UInt8 shape) {
        return cell.Shape == shape && cell.Points.Count == CellShapePointCount(shape);
      };
      entries_[i] = {cell.Shape, fits(CELL_SHAPE_TETRA)        ? tetrahedra_.Take(cell.Points)
                                 : fits(CELL_SHAPE_HEXAHEDRON) ? hexahedra_.Take(cell.Points)
                                 : fits(CELL_SHAPE_WEDGE)      ? wedges_.Take(cell.Points)
                                 : fits(CELL_SHAPE_PYRAMID)    ? pyramids_.Take(cell.Points)
                                                               : -1};
    }
    tetrahedra_.Differentiate(parts.Points, values, part, sums);
    hexahedra_.Differentiate(parts.Points, values, part, sums);
    wedges_.Differentiate(parts.Points, values, part, sums);
    pyramids_.Differentiate(parts.Points, values, part, sums);
  }

  /// Adds the gradients of the batch's cell `i` to the sums at its points, or returns false if it has none.
  VIZLET_EXEC bool AddTo(IdComponent i, const exec::ShareOf<Slopes<N>>& sums) const {
    Entry entry = entries_[i];
    if (entry.Place < 0) return false;
    if (entry.Shape == CELL_SHAPE_TETRA) return tetrahedra_.AddTo(entry.Place, sums);
    if (entry.Shape == CELL_SHAPE_HEXAHEDRON) return hexahedra_.AddTo(entry.Place, sums);
    return entry.Shape == CELL_SHAPE_WEDGE ? wedges_.AddTo(entry.Place, sums)
                                           : pyramids_.AddTo(entry.Place, sums);
  }

private:
  struct Entry {
    IdComponent Shape;
    /// Among the cells of that shape; negative for a cell that is none of them.
    IdComponent Place;
  };

  SolidsOfShape<CELL_SHAPE_TETRA, N, Most> tetrahedra_;
  SolidsOfShape<CELL_SHAPE_HEXAHEDRON, N, Most> hexahedra_;
  SolidsOfShape<CELL_SHAPE_WEDGE, N, Most> wedges_;
  SolidsOfShape<CELL_SHAPE_PYRAMID, N, Most> pyramids_;
  Entry entries_[Most];
};

}  // namespace vizlet::derive
