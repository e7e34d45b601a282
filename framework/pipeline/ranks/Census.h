// Who holds what of each block.
#pragma once

#include <vizlet/cont/data/DataTree.h>

namespace vizlet::pipeline::detail {

/// One rank's share of a block, which has points.
struct Holding {
  int Rank = 0;
  Id Points = 0;
  Id Cells = 0;
  /// Fewer than `Points` only in a numbered share.
  Id OwnedPoints = 0;
  IdComponent GridDimension = 0;
  cont::GridExtent Extent;
  bool IsNumbered = false;
  bool HasPieces = false;
  /// The leaf of the filter's input that has the same cells, or -1.
  Id Source = -1;

  void VisitMembers(auto& visit) {
    visit(Rank, Points, Cells, OwnedPoints, GridDimension, Extent, IsNumbered, HasPieces, Source);
  }
};

/// The points and cells of the block that these, in the order of their ranks, hold between them.
cont::Piece AddUp(const std::vector<Holding>& holders);

/// How a block lies on the ranks.
enum class Layout {
  /// On one rank at most.
  Whole,
  /// A grid in slabs, which share their outer layers of points.
  Slabs,
  /// The pieces of a file, with their seams and ghosts.
  Pieces,
  /// A mesh in parts whose points have global ids and owners; see `Numbering.h`.
  Numbered,
  /// Parts that a filter has just made, which know nothing of each other.
  Loose
};

struct Block {
  /// This rank's share. Its point and cell fields have the same types and order on all ranks.
  cont::DataSet Share;
  /// By rising rank.
  std::vector<Holding> Holders;

  Layout GetLayout() const;
  /// This rank's holding, or null.
  const Holding* FindOwn() const;
};

struct Census {
  cont::DataTree Tree;
  /// For each leaf.
  std::vector<Block> Blocks;

  /// The tree with the blocks' present shares.
  cont::DataTree GetShares() const;
};

/// The shares of a block differ in their fields, or in what is made of them. Every rank throws it.
struct ErrorUnlikeShares : cont::ErrorBadValue {
  using ErrorBadValue::ErrorBadValue;
};

/// A collective that gives every rank's tree the shape of them all, and moves tables to the first. `sources`
/// is empty, or has the `Source` of each leaf.
Census TakeCensus(const cont::DataTree& own, const std::vector<Id>& sources = {});

/// A mesh without points or cells that has the same fields, or a table without rows.
cont::DataSet MakeEmpty(const cont::DataSet& data);

}  // namespace vizlet::pipeline::detail
