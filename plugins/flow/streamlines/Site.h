// What the mesh holds at a place that a particle has asked about.
#pragma once

#include "streamlines/Crossing.h"

namespace vizlet::flow {

/// A cell by numbers that hold on every rank. The block is -1 outside the mesh.
struct CellName {
  IdComponent Block = -1;
  Id Cell = -1;

  VIZLET_EXEC bool IsOutside() const { return Block < 0; }
  VIZLET_EXEC bool operator==(const CellName& other) const {
    return Block == other.Block && Cell == other.Cell;
  }
};

/// What tracing needs of one block, besides the sampler.
struct BlockPortal {
  VelocityPortal Velocities;
  /// The cells' ghost flags, and the rising numbers in the whole block. All are empty in one process.
  cont::ArrayHandle<UInt8>::ReadPortalType Flags;
  cont::ArrayHandle<Id>::ReadPortalType CellIds;
  cont::ArrayHandle<Id>::ReadPortalType PointIds;
  /// Whether it is a grid along straight axes with no cell hidden, which has no walls inside.
  bool IsBox;
  /// Whether points that coincide may lie on the two sides of a wall.
  bool HasBaffles;
  /// Whether the velocities are the means of a cell field.
  bool IsAveraged;

  VIZLET_EXEC bool IsOthers(Id cell) const {
    return Flags.GetNumberOfValues() > 0 && (Flags.Get(cell) & 1) != 0;
  }
};

/// The measures of the whole input.
struct Extent {
  Vec3f_64 Corner{0};
  Float64 Diagonal = 0;
  /// How far rounding may have moved a point.
  Float64 Rounding = 0;
};

/// A place that has been looked for. Unless it `IsFound`, only `GetCell` and `IsPastEdge` may be asked.
struct Site {
  const exec::MeshSampler& Sampler;
  const exec::ArrayPortalBasic<const BlockPortal>& Blocks;
  const flow::Extent& Extent;
  const exec::Sample& Sample;
  Vec3f_64 Place;

  VIZLET_EXEC bool IsFound() const { return Sample.IsFound(); }

  VIZLET_EXEC CellName GetCell() const {
    return IsFound() ? CellName{Sample.Block, Rename(GetBlock().CellIds, Sample.Cell)} : CellName{};
  }

  /// The nearest place in the mesh.
  VIZLET_EXEC Vec3f_64 GetFoot() const { return Place + Sample.Offset; }

  /// The way from the foot to the place, as far as it leads out of the mesh after a move by `distance`. The
  /// height over a surface does not count, nor the slope that noise in single precision gives to a flow.
  VIZLET_EXEC Vec3f_64 GetOverhang(Float64 distance) const {
    if (Sample.Offset == Vec3f_64(0)) return Vec3f_64(0);
    const Float64 height = Dot(Sample.Offset, Sample.Normal);
    const Vec3f_64 aside = Sample.Normal * height - Sample.Offset;
    // Over a fold, a place is a little to the side of both faces.
    const Float64 excess = Magnitude(aside) - Abs(height) / 2 - 0x1p-22 * distance;
    return excess > 0 ? Normal(aside) * excess : Vec3f_64(0);
  }

  /// Whether such a move has left the mesh. The sampler finds places a little outside too, and a line that
  /// went by that would creep along the boundary.
  VIZLET_EXEC bool IsPastEdge(Float64 distance) const {
    return !IsFound() || MagnitudeSquared(GetOverhang(distance)) > Extent.Rounding * Extent.Rounding;
  }

  /// On a surface, the part that lies in it; none where that is no more than rounding.
  VIZLET_EXEC Vec3f_64 GetVelocity() const {
    const Vec3f_64 velocity = Interpolate();
    if (Sample.Dimension == 3) return velocity;
    const Vec3f_64 along = velocity - Sample.Normal * Dot(velocity, Sample.Normal);
    return MagnitudeSquared(along) < 1e-12 * MagnitudeSquared(velocity) ? Vec3f_64(0) : along;
  }

  /// Of the box around the cell.
  VIZLET_EXEC Vec3f_64 GetSides() const {
    const Bounds box = Sampler.GetCellBounds(Sample);
    return box.MaxCorner() - box.MinCorner();
  }

  /// Whether the numbers of their points show that no wall is between this cell and another: they are the
  /// same, or have a face in common. Every rank says the same, since it has all the neighbours of its cells.
  VIZLET_EXEC bool Adjoins(const CellName& other) const {
    if (other.Block != Sample.Block) return false;
    const auto& ids = GetBlock().CellIds;
    if (ids.GetNumberOfValues() == 0) return other.Cell == Sample.Cell || IsNeighbour(other.Cell);
    const Id cell = LowerBound(ids, other.Cell);
    return cell < ids.GetNumberOfValues() && ids.Get(cell) == other.Cell &&
           (cell == Sample.Cell || IsNeighbour(cell));
  }

  /// For a place where `way` leaves or enters the cell.
  [[gnu::noinline]] VIZLET_EXEC Bank GetBank(const Vec3f_64& way) const {
    const Float64 play =
        Extent.Rounding + 2e-6 * Magnitude(GetSides()) + 2 * Abs(Dot(Sample.Offset, Sample.Normal));
    Bank bank{Sample.Block, GetFoot(), play};
    bank.Velocity = Interpolate();
    bank.IsAveraged = GetBlock().IsAveraged;
    bank.Face =
        Crossing{
            GetParts(), GetBlock().Velocities, GetParts().GetCell(Sample.Cell), Sample.Normal, GetFoot(), way,
            play}
            .FindFlow();
    if (!GetBlock().HasBaffles) return bank;
    Sampler.ForEachWeight(Sample, [&](Id point, Float64 weight) {
      // Coarser than the rounding of doubles, in which the two sides of a baffle may differ.
      const Vec3f_64 place = (GetParts().Points.Get(point) - Extent.Corner) * (0x1p32 / Extent.Diagonal);
      UInt64 bits = 0;
      for (IdComponent axis = 0; axis < 3; ++axis) bits = Scramble(bits, static_cast<Id>(Round(place[axis])));
      bank.ByPlace += ToMark(bits) * weight;
      bank.ByNumber += ToMark(Scramble(0, Rename(GetBlock().PointIds, point))) * weight;
    });
    return bank;
  }

private:
  VIZLET_EXEC const BlockPortal& GetBlock() const { return Blocks.At(Sample.Block); }
  VIZLET_EXEC const exec::CellParts& GetParts() const { return Sampler.Blocks.At(Sample.Block).Parts; }

  VIZLET_EXEC Vec3f_64 Interpolate() const {
    const VelocityPortal& vectors = GetBlock().Velocities;
    Vec3f_64 velocity(0);
    Sampler.ForEachWeight(Sample, [&](Id point, Float64 weight) { velocity += vectors.Get(point) * weight; });
    return velocity;
  }

  VIZLET_EXEC static Id Rename(const cont::ArrayHandle<Id>::ReadPortalType& ids, Id own) {
    return ids.GetNumberOfValues() > 0 ? ids.Get(own) : own;
  }

  VIZLET_EXEC static UInt64 Scramble(UInt64 bits, Id value) {
    bits += static_cast<UInt64>(value) + 1;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
    return bits;
  }

  /// A place in the unit cube.
  VIZLET_EXEC static Vec3f_64 ToMark(UInt64 bits) {
    const auto part = [&](int shift) { return static_cast<Float64>(bits >> shift & 0xffff) * 0x1p-16; };
    return {part(48), part(32), part(16)};
  }

  VIZLET_EXEC static bool Holds(const exec::PointList& points, Id point) {
    for (const Id own : points) {
      if (own == point) return true;
    }
    return false;
  }

  VIZLET_EXEC bool HasFacetAmong(const exec::CellParts::Cell& cell, const exec::PointList& points) const {
    for (IdComponent index = 0; index < GetParts().GetNumberOfFacets(cell); ++index) {
      const exec::PointList facet = GetParts().GetFacet(cell, index);
      IdComponent held = 0;
      while (held < facet.Count && Holds(points, facet[held])) ++held;
      if (held == facet.Count) return true;
    }
    return false;
  }

  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC bool IsNeighbour(Id index) const {
    const exec::CellParts& parts = GetParts();
    if (parts.GridCells[0] > 0) {
      const Id3 apart =
          Abs(exec::LogicalIndex(index, parts.GridCells) - exec::LogicalIndex(Sample.Cell, parts.GridCells));
      return (GetBlock().IsBox ? Max(apart[0], Max(apart[1], apart[2])) : ReduceSum(apart)) <= 1;
    }
    const exec::CellParts::Cell own = parts.GetCell(Sample.Cell);
    const exec::CellParts::Cell other = parts.GetCell(index);
    if (Sample.Dimension == 2 || (own.Shape <= CELL_SHAPE_PYRAMID && other.Shape <= CELL_SHAPE_PYRAMID)) {
      IdComponent common = 0;
      for (const Id point : own.Points) common += Holds(other.Points, point) ? 1 : 0;
      // Three corners of four are what the faces at the corner of a baffle have in common.
      if (common != 3 || Sample.Dimension == 2 || own.Shape == CELL_SHAPE_TETRA)
        return common >= Sample.Dimension;
    }
    return HasFacetAmong(own, other.Points) || HasFacetAmong(other, own.Points);
  }
};

}  // namespace vizlet::flow
