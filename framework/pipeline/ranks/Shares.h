// Data that is spread over the ranks of a job. Each rank holds a tree of the same shape, whose leaves are its
// shares of the blocks; `RunFilter` takes and gives such trees. A share may have fields that number its
// points and cells, and only these functions remove them. All but `AssignRanks` and `WithoutNumbering` are
// collectives, and none changes anything in one process.
#pragma once

#include <vizlet/cont/data/DataTree.h>

namespace vizlet::pipeline {

/// Consecutive ranks.
struct RankRange {
  int First = 0;
  int Count = 1;

  bool Contains(int rank) const { return rank >= First && rank < First + Count; }
};

/// Those of `ranks` ranks that get one of `count` items. Items keep their order, and every rank gets some.
VIZLET_EXPORT RankRange AssignRanks(Id item, Id count, int ranks);

/// Makes shares of what the ranks have read. Where one has read nothing, its tree has an empty slot. Several
/// may have parts of one block: its pieces, recorded and in order, or consecutive slabs of a grid. What only
/// one rank has is split among the idle ranks that follow it. Throws `ErrorBadValue` if parts differ in their
/// fields.
VIZLET_EXPORT cont::DataTree ShareOut(const cont::DataTree& read);

/// How many points and cells the whole has.
VIZLET_EXPORT cont::Piece CountWhole(const cont::DataTree& shares);

/// The whole, on the first rank, as one process would hold it. The others get an empty tree.
VIZLET_EXPORT cont::DataTree GatherWhole(const cont::DataTree& shares);

/// Has the first rank call `work`, as a process on its own. The others hand it each step that it reads.
VIZLET_EXPORT void WorkOnWhole(const cont::TimeSeries& shares,
                               const std::function<void(const cont::TimeSeries& whole)>& work);

/// The same tree with each block whole on one rank.
struct WholeBlocks {
  cont::DataTree Tree;
  /// That rank, for each leaf.
  std::vector<int> Ranks;
};
VIZLET_EXPORT WholeBlocks GatherEachBlock(const cont::DataTree& shares);

/// A share as a piece of a file holds it.
VIZLET_EXPORT cont::DataSet WithoutNumbering(const cont::DataSet& share);

}  // namespace vizlet::pipeline
