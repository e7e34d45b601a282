#pragma once

#include <vizlet/exec/Sample.h>
#include <vizlet/exec/detail/CellRuns.h>
#include <vizlet/exec/detail/FitCurved.h>

namespace vizlet::exec::detail {

/// Finds places in one mesh. A uniform or rectilinear grid has no runs, and is one slot.
struct BlockSampler {
  CellParts Parts;
  CurvedCells Curved;
  /// The highest of the cells that can be found; -1 if there are none.
  IdComponent Dimension = -1;
  detail::Leeway Leeway;
  /// Nothing is found outside these.
  Bounds Limits;
  CellRuns Runs;
  bool IsGrid = false;
  GridSearch Grid;
  Float64 GridCellSize = 0;
  Vec3f_64 GridNormal{0};

  /// Calls `ends(slot)` for each slot that may hold the place, until it returns true.
  template <std::predicate<Id> Ends>
  VIZLET_EXEC bool Search(const Vec3f_64& world, const Ends& ends) const {
    return Limits.Contains(world) && (IsGrid ? ends(0) : Runs.Search(world, ends));
  }

  /// The solid that holds the place; the lowest of those that meet there.
  VIZLET_EXEC bool FindInSolids(const Vec3f_64& world, Sample& sample) const {
    if (Dimension < 3) return false;
    Id lowest = -1;
    const bool isFound = Search(world, [&](Id slot) {
      const Float64 depth = FitSolid(slot, world, sample);
      if (depth < -OnSide) return false;
      if (lowest < 0 || Runs.GetCell(slot) < Runs.GetCell(lowest)) lowest = slot;
      return depth > OnSide || Runs.IsInOrder;
    });
    return isFound || (lowest >= 0 && FitSolid(lowest, world, sample) >= -OnSide);
  }

  /// The depth of a place in a solid. `sample` is only right if the solid holds the place.
  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC Float64 FitSolid(Id slot, const Vec3f_64& world,
                                                               Sample& sample) const {
    Float64 depth = NoFit;
    if (IsGrid) {
      depth = FitGrid(world, 0x1p-50, sample);
    } else if (const CellParts::Cell cell = Parts.GetCell(Runs.GetCell(slot)); cell.GetDimension() == 3) {
      sample.Cell = cell.Index;
      if (cell.Shape <= CELL_SHAPE_PYRAMID) {
        depth = FitLinearSolid(Parts.Points, cell, world, sample.Stencil);
      } else if (Curved.IsCurved(cell.Index)) {
        depth = FitCurved(Parts, Curved, cell.Index, world, false, sample.Stencil, sample.Normal);
      } else {
        // A copy, so that the cell itself can stay in registers for the common shapes.
        const CellParts::Cell whole = cell;
        for (IdComponent piece = 0; piece < Max(Parts.GetNumberOfPieces(cell), 1) && depth < -OnSide; ++piece)
          depth = FitHull({Parts, whole, piece}, world, 0, sample.Stencil);
      }
    }
    if (depth < -OnSide) return depth;
    if (depth < OnSide && !IsGrid) sample.Stencil.Clamp();
    sample.Slot = slot;
    sample.Dimension = 3;
    sample.Offset = sample.Normal = Vec3f_64(0);
    return depth;
  }

  /// The nearest place in a cell of any dimension, or `NoFit` if that is too far. A solid is also tried by
  /// its faces, which closes the gaps between warped faces that neighbours of two kinds see differently.
  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC Float64 FitNearby(Id slot, const Vec3f_64& world,
                                                                Sample& sample) const {
    const CellParts::Cell cell = Parts.GetCell(Runs.GetCell(slot));
    const PointList link = GetLinkPoints(cell, Runs.GetLink(slot));
    const Float64 size = IsGrid ? GridCellSize : GetDiagonal(BoundsOf(Parts.Points, link));
    const Float64 around = Leeway.Around(cell.GetDimension(), size);
    const Float64 lift = cell.GetDimension() == 2 ? Leeway.Lift * size : 0;
    const bool isCurved = Curved.IsCurved(cell.Index);
    const bool isWhole = IsGrid || isCurved || GetLinkSize(cell.Shape) > 0;
    const IdComponent parts = isWhole                   ? 1
                              : cell.GetDimension() < 3 ? Parts.GetNumberOfFacets(cell)
                                                        : Max(Parts.GetNumberOfPieces(cell), 1) + 1;
    Sample trial{.Cell = cell.Index, .Dimension = cell.GetDimension(), .Normal = GridNormal, .Slot = slot};
    Float64 nearest = Infinity64();
    Float64 found = NoFit;
    for (IdComponent part = 0; part < parts && nearest > 0; ++part) {
      Float64 depth = NoFit;
      if (IsGrid) {
        depth = FitGrid(world, Max(around, lift) / Grid.Reach, trial);
      } else if (isCurved) {
        depth = FitCurved(Parts, Curved, cell.Index, world, true, trial.Stencil, trial.Normal);
      } else if (cell.GetDimension() < 3) {
        const PointList facet = isWhole ? link : Parts.GetFacet(cell, part);
        const Vec3f_64 area = AreaOf(Parts.Points, facet);
        depth = FitFacet(Parts.Points, facet, area, world, trial.Stencil);
        trial.Stencil.Face = part;
        trial.Normal = Dot(area, area) > 0 ? vizlet::Normal(area) : area;
      } else {
        depth = part == 0 ? FitLinearSolid(Parts.Points, cell, world, trial.Stencil)
                          : FitHull({Parts, cell, part - 1}, world, around, trial.Stencil);
      }
      if (depth == NoFit) continue;
      if (depth < OnSide) trial.Stencil.Clamp();
      trial.Offset = Vec3f_64(0);
      ForEachWeight(trial,
                    [&](Id id, Float64 weight) { trial.Offset += (Parts.Points.Get(id) - world) * weight; });
      if (Magnitude(trial.Offset) <= OnSide * size) trial.Offset = Vec3f_64(0);
      const Float64 distance = Magnitude(trial.Offset);
      // Over a fold a place is a little to the side of both faces. Past a free edge it is mostly to the side.
      const bool isOver = distance <= lift && Abs(Dot(trial.Offset, trial.Normal)) >= 0.9 * distance;
      if (!(distance < nearest) || !(distance <= around || isOver)) continue;
      nearest = distance;
      found = depth;
      sample = trial;
    }
    return found;
  }

  template <std::invocable<Id, Float64> Visit>
  VIZLET_EXEC void ForEachWeight(const Sample& sample, const Visit& visit) const {
    const Stencil& stencil = sample.Stencil;
    if (stencil.IsCurved) [[unlikely]] {
      CurvedWeights some;
      bool hasMore = true;
      for (IdComponent first = 0; hasMore; first += CurvedWeights::Capacity) {
        hasMore = some.Fill(Parts, Curved, sample.Cell, stencil.At, first);
        for (IdComponent i = 0; i < some.Count; ++i) visit(some.Points[i], some.Weights[i]);
      }
      return;
    }
    for (IdComponent i = 0; i < stencil.Count; ++i) {
      if (stencil.Weights[i] != 0) visit(stencil.Points[i], stencil.Weights[i]);
    }
    if (stencil.FaceWeight == 0 && stencil.MiddleWeight == 0) return;
    const CellParts::Cell cell = Parts.GetCell(sample.Cell);
    const Hull hull{Parts, cell, stencil.Piece};
    IdComponent corners = 0;
    for (IdComponent face = 0; face < hull.GetNumberOfFaces(); ++face) corners += hull.GetFace(face).Count;
    for (IdComponent face = 0; face < hull.GetNumberOfFaces(); ++face) {
      const PointList ids = hull.GetFace(face);
      const Float64 weight =
          stencil.MiddleWeight / corners + (face == stencil.Face ? stencil.FaceWeight / ids.Count : 0);
      for (IdComponent i = 0; weight != 0 && i < ids.Count; ++i) visit(ids[i], weight);
    }
  }

private:
  /// Takes the lowest visible cell of those that meet at the place.
  VIZLET_EXEC Float64 FitGrid(const Vec3f_64& world, Float64 precision, Sample& sample) const {
    Vec3f_64 at;
    if (!Grid.Find(world, precision, sample.Cell, at)) return NoFit;
    const Id3& cells = Parts.GridCells;
    Id3 index = LogicalIndex(sample.Cell, cells);
    Float64 depth = 1;
    IdComponent shared = 0;
    for (IdComponent k = 0; k < Dimension; ++k) {
      depth = Min(depth, Min(at[k], 1 - at[k]));
      if (at[k] > OnSide && at[k] < 1 - OnSide) continue;
      const Id plane = index[k] + (at[k] > 0.5 ? 1 : 0);
      index[k] = Max(plane - 1, Id{0});
      at[k] = plane > 0 ? 1 : 0;
      if (plane > 0 && plane < cells[k]) shared |= 1 << k;
    }
    for (IdComponent steps = 0; steps <= shared; ++steps) {
      const Id3 step(steps & 1, steps >> 1 & 1, steps >> 2);
      sample.Cell = FlatIndex(index + step, cells);
      if ((steps & ~shared) != 0 || !Parts.IsVisible(sample.Cell)) continue;
      at -= Vec3f_64(step);
      const Id first = FlatIndex(index + step, cells + Id3(1));
      const Id3 strides(1, cells[0] + 1, (cells[0] + 1) * (cells[1] + 1));
      Stencil& stencil = sample.Stencil;
      stencil.Clear();
      for (IdComponent corner = 0; corner < 8; ++corner) {
        const Id3 far(corner & 1, corner >> 1 & 1, corner >> 2);
        stencil.Add(first + Dot(far, strides), (far[0] != 0 ? at[0] : 1 - at[0]) *
                                                   (far[1] != 0 ? at[1] : 1 - at[1]) *
                                                   (far[2] != 0 ? at[2] : 1 - at[2]));
      }
      stencil.Count = 1 << Dimension;
      return depth;
    }
    return NoFit;
  }
};

}  // namespace vizlet::exec::detail
