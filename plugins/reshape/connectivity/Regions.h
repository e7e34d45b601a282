#pragma once

#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::reshape {

/// Cells that hang together, as far as one rank sees.
struct Region {
  Id Block;
  /// How many count here: the visible ones that this rank owns.
  Id Cells;
  /// Its lowest point by x, then y, then z. It orders regions of one size, however the mesh is numbered.
  Vec3f_64 Corner;
};

/// A point that another rank may have too.
struct SeamPoint {
  Id GlobalId;
  Id Region;
};

/// The regions of one block on one rank.
struct BlockRegions {
  /// -1 for a hidden cell, or one without points.
  cont::ArrayHandle<Id> OfCell;
  cont::ArrayHandle<Region> Regions;
  cont::ArrayHandle<SeamPoint> Seam;
};

BlockRegions FindRegions(const cont::DataSet& block, Id number);

/// For each block, each region's place among those of all blocks and ranks, the largest first, and its whole
/// number of cells. One without cells has the place -1. A collective.
std::vector<cont::ArrayHandle<Id2>> RankRegions(const std::vector<BlockRegions>& blocks);

}  // namespace vizlet::reshape
