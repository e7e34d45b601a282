// Where the blocks of a tree touch each other.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// The points of one block that another block has too.
struct BlockSeam {
  /// Rising.
  std::vector<Id> Points;
  /// For each of them, a number that is the same in all the blocks that meet there, counted from 0.
  std::vector<Id> Places;
  /// For each of them, how many of the block's visible cells of its highest dimension use it.
  std::vector<Id> CellCounts;
};

/// A seam for each block, or none at all if no blocks touch. Only blocks of one dimension touch, so a patch
/// is not joined to its solid. Nor are blocks that lie in each other, such as two results on one mesh.
VIZLET_EXPORT std::vector<BlockSeam> FindBlockSeams(std::span<const DataSet> blocks);

/// Blocks that touch, as one mesh.
struct JoinedBlocks {
  /// All the points and cells of the blocks, in their order, with the fields that all have. The cells use
  /// only the stand-ins.
  DataSet Mesh;
  /// For each point, the first at its place.
  ArrayHandle<Id> StandIns;
  /// Where each block's points and cells start, and then the totals.
  std::vector<Piece> Starts;
};

/// Nothing if no blocks touch. Discontinuous blocks are welded too. A table counts as an empty block.
VIZLET_EXPORT std::optional<JoinedBlocks> JoinBlocks(std::span<const DataSet> blocks);

/// The highest dimension of a mesh's cells; 0 without any.
VIZLET_EXPORT IdComponent GetHighestDimension(const DataSet& mesh);

namespace detail {

/// Whether any two of these boxes of blocks, with their highest dimensions, are near enough to touch.
bool MayTouch(const std::vector<std::pair<Bounds, IdComponent>>& blocks);

}  // namespace detail
}  // namespace vizlet::cont
