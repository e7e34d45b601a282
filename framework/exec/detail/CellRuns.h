#pragma once

#include <vizlet/core/Bounds.h>
#include <vizlet/exec/CellParts.h>
#include <vizlet/exec/detail/CellSearch.h>

namespace vizlet::exec::detail {

/// How many points each link of a poly-vertex, polyline or strip has; 0 for any other shape.
VIZLET_EXEC constexpr IdComponent GetLinkSize(UInt8 shape) {
  return shape == CELL_SHAPE_POLY_VERTEX      ? 1
         : shape == CELL_SHAPE_POLY_LINE      ? 2
         : shape == CELL_SHAPE_TRIANGLE_STRIP ? 3
                                              : 0;
}

/// The points of one link of such a chain, or those that any other cell computes with.
VIZLET_EXEC inline PointList GetLinkPoints(const CellParts::Cell& cell, Id link) {
  PointList points = cell.Points;
  const IdComponent needed =
      GetLinkSize(cell.Shape) > 0 ? GetLinkSize(cell.Shape) : CellShapePointCount(cell.Shape);
  points.First += link;
  if (needed >= 0) points.Count = Min(points.Count, needed);
  return points;
}

/// The box around some points; empty if one of them is not finite.
VIZLET_EXEC Bounds BoundsOf(IdComponent count, const std::invocable<IdComponent> auto& pointAt) {
  Vec3f_64 low(Infinity64());
  Vec3f_64 high = -low;
  Vec3f_64 sum(0);
  for (IdComponent i = 0; i < count; ++i) {
    const Vec3f_64 point = pointAt(i);
    low = Min(low, point);
    high = Max(high, point);
    sum += point;
  }
  return IsFinite(ReduceSum(sum)) ? Bounds(low, high) : Bounds();
}
VIZLET_EXEC inline Bounds BoundsOf(const ArrayPortalAnyPoints<Float64>& points, const PointList& ids) {
  return BoundsOf(ids.Count, [&](IdComponent i) { return points.Get(ids[i]); });
}

VIZLET_EXEC inline Float64 GetDiagonal(const Bounds& box) {
  return Magnitude(box.MaxCorner() - box.MinCorner());
}

/// How far from a cell a place is still found.
struct Leeway {
  /// A distance, which covers the rounding of the coordinates.
  Float64 Slack = 0;
  /// A part of a face's size, straight off it.
  Float64 Lift = 0;

  VIZLET_EXEC Float64 Around(IdComponent dimension, Float64 size) const {
    return Slack + size * (dimension == 3 ? MeshSearch::SideTolerance : MeshSearch::OffTolerance);
  }
};

/// A slot with a box for each cell, and for each link of a chain. Runs of slots that lie close together go
/// into the bins as one, which takes a fraction of the time and memory of binning each.
struct CellRuns {
  /// Boxes are around `(world - Origin) * Scale`, which is also the world of the bins.
  Vec3f_64 Origin{0};
  Float64 Scale = 1;
  ArrayPortalBasic<const BinBox> Boxes;
  /// Empty where each slot is the cell of its number, and where there are no chains.
  ArrayPortalBasic<const Id> Cells;
  ArrayPortalBasic<const Id> Links;
  /// Whether the cells rise with the slots.
  bool IsInOrder = true;
  ArrayPortalBasic<const Id> RunStarts;
  CellBins Bins;

  VIZLET_EXEC Id GetCell(Id slot) const { return Cells.GetNumberOfValues() > 0 ? Cells.Get(slot) : slot; }
  VIZLET_EXEC Id GetLink(Id slot) const { return Links.GetNumberOfValues() > 0 ? Links.Get(slot) : 0; }
  VIZLET_EXEC Vec3f_32 ToBoxUnits(const Vec3f_64& world) const { return (world - Origin) * Scale; }

  /// Calls `ends(slot)` for each box that holds the place, by rising slot, until it returns true.
  template <std::predicate<Id> Ends>
  VIZLET_EXEC bool Search(const Vec3f_64& world, const Ends& ends) const {
    const Vec3f_32 place = ToBoxUnits(world);
    const Vec3f_32 binned = Bins.ToBinUnits(place);
    const Id bin = Bins.FindFineBin(binned);
    for (Id entry = Bins.Offsets.Get(bin), last = Bins.Offsets.Get(bin + 1); entry < last; ++entry) {
      const Id run = Bins.Cells.Get(entry);
      if (!Bins.Boxes.At(run).Contains(binned)) continue;
      const Id end =
          run + 1 < RunStarts.GetNumberOfValues() ? RunStarts.Get(run + 1) : Boxes.GetNumberOfValues();
      for (Id slot = RunStarts.Get(run); slot < end; ++slot) {
        if (Boxes.At(slot).Contains(place) && ends(slot)) return true;
      }
    }
    return false;
  }
};

}  // namespace vizlet::exec::detail
