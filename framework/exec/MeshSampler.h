#pragma once

#include <vizlet/exec/detail/BlockSampler.h>

namespace vizlet::exec {

/// Finds places in meshes of any kind, and weights the points around them. `cont::MeshSampler` makes it.
///
/// The weights add up to 1, and reproduce linear fields. Linear and curved cells use their shape functions,
/// and only a curved cell's weights can be negative. Polygons, prisms and polyhedra are linear between their
/// faces and the mean of their points.
struct MeshSampler {
  static constexpr bool IsReadOnly = true;

  /// Looks for the place, first in the cell that `sample` has from an earlier search. Ghost and blanked cells
  /// are not found. Where several cells are in reach, it takes one of the highest dimension, then the
  /// nearest, then the first. The hint's cell wins only where it holds the place, or is a face under it.
  [[gnu::noinline, gnu::flatten]] VIZLET_EXEC bool Find(const Vec3f_64& world, Sample& sample) const {
    if (const IdComponent last = sample.Block; last >= 0 && sample.Dimension == Dimension) {
      const detail::BlockSampler& block = Blocks.At(last);
      const bool isWorthIt = !block.IsGrid || Blocks.GetNumberOfValues() > 1;
      if (isWorthIt && (Dimension == 3 ? block.FitSolid(sample.Slot, world, sample)
                                       : block.FitNearby(sample.Slot, world, sample)) > detail::OnSide) {
        sample.Block = last;
        return true;
      }
    }
    const auto holds = [&](IdComponent block) {
      sample.Block = block;
      return Blocks.At(block).FindInSolids(world, sample);
    };
    if (Dimension == 3 && SearchBlocks(world, holds)) return true;
    return FindNearest(world, sample);
  }

  /// Calls `visit(point, weight)` for the points of the sample's block that count, some of them repeatedly.
  template <std::invocable<Id, Float64> Visit>
  VIZLET_EXEC void ForEachWeight(const Sample& sample, const Visit& visit) const {
    Blocks.At(sample.Block).ForEachWeight(sample, visit);
  }

  /// The box around the points of the sample's cell, or around its part of a polyline or strip.
  VIZLET_EXEC Bounds GetCellBounds(const Sample& sample) const {
    const detail::BlockSampler& block = Blocks.At(sample.Block);
    return detail::BoundsOf(block.Parts.Points, detail::GetLinkPoints(block.Parts.GetCell(sample.Cell),
                                                                      block.Runs.GetLink(sample.Slot)));
  }

  // The rest is for `cont::MeshSampler` to fill.
  ArrayPortalBasic<const detail::BlockSampler> Blocks;
  IdComponent Dimension = -1;
  /// Of the blocks' limits; empty where the blocks are few.
  detail::CellBins BlockBins;

private:
  /// Calls `ends(block)` for each block that may hold the place, in order, until it returns true.
  template <std::predicate<IdComponent> Ends>
  VIZLET_EXEC bool SearchBlocks(const Vec3f_64& world, const Ends& ends) const {
    const bool hasBins = BlockBins.Offsets.GetNumberOfValues() > 0;
    const Id bin = hasBins ? BlockBins.FindFineBin(BlockBins.ToBinUnits(world)) : 0;
    const Id end = hasBins ? BlockBins.Offsets.Get(bin + 1) : Blocks.GetNumberOfValues();
    for (Id entry = hasBins ? BlockBins.Offsets.Get(bin) : 0; entry < end; ++entry) {
      if (ends(static_cast<IdComponent>(hasBins ? BlockBins.Cells.Get(entry) : entry))) return true;
    }
    return false;
  }

  VIZLET_EXEC bool FindNearest(const Vec3f_64& world, Sample& best) const {
    best.Block = -1;
    SearchBlocks(world, [&](IdComponent index) {
      const detail::BlockSampler& block = Blocks.At(index);
      return block.Search(world, [&](Id slot) {
        Sample trial;
        const Float64 depth = block.FitNearby(slot, world, trial);
        trial.Block = index;
        if (depth == detail::NoFit || (best.IsFound() && !IsBetter(trial, best))) return false;
        best = trial;
        return depth > detail::OnSide && trial.Dimension == Dimension && trial.Offset == Vec3f_64(0);
      });
    });
    return best.IsFound();
  }

  VIZLET_EXEC static bool IsBetter(const Sample& a, const Sample& b) {
    if (a.Dimension != b.Dimension) return a.Dimension > b.Dimension;
    const Float64 farther = MagnitudeSquared(a.Offset) - MagnitudeSquared(b.Offset);
    return farther != 0 ? farther < 0 : a.Block == b.Block && a.Cell < b.Cell;
  }
};

}  // namespace vizlet::exec
