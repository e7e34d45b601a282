#pragma once

#include <vizlet/pipeline/ranks/Ghosts.h>
#include <vizlet/pipeline/ranks/Stitch.h>

namespace vizlet::pipeline::detail {

/// A rank's share of a filter's input on its way to the filter, and what it takes to finish the result.
class SharedInput {
public:
  /// A collective that stitches the pieces of files.
  explicit SharedInput(const cont::DataTree& shares);
  /// A collective, to be called once.
  void Pad(IdComponent layers);

  /// What the filter sees.
  cont::DataTree GetTree() const;
  /// The padded share that has the cells of `leaf`, or null if that is a whole block.
  const PaddedShare* FindShare(const cont::DataSet& leaf) const;
  /// Whether `leaf` is a block that is empty on every rank.
  bool IsEmptyEverywhere(const cont::DataSet& leaf) const;
  /// Whether a rank has only points of a block that has cells. A filter would take them for a cloud.
  bool HasShareWithoutCells() const;
  /// Whether the filter has asked here for the whole of a block.
  bool WasTooLittle() const;
  std::size_t CountBlocks() const { return census_.Blocks.size(); }
  /// A collective: whether the boxes of any two blocks of one dimension meet.
  bool MayBlocksTouch() const;

  /// A collective that makes shares of the ranks' results. `isLeafByLeaf` if each leaf of `output` was made
  /// from the same leaf of the input.
  cont::DataTree Finish(const cont::DataTree& output, bool isLeafByLeaf) const;

  /// A collective that has `step`, which goes from shares to shares, work on a tree with the cells of
  /// `GetTree()`. Its result gets the same layers, with their owners' values. Throws `ErrorUnlikeShares` if
  /// it has other cells.
  cont::DataTree RunStep(const cont::DataTree& padded,
                         const std::function<cont::DataTree(const cont::DataTree&)>& step) const;

private:
  struct Shared {
    std::optional<StitchedPieces> Stitched;
    std::optional<PaddedShare> Padded;
  };

  Id FindSource(const cont::DataSet& leaf) const;
  bool IsWholeBlock(const cont::DataSet& leaf) const;
  cont::DataSet FinishBlock(const Block& result) const;

  Census census_;
  /// For each block that several ranks have.
  std::map<Id, Shared> shared_;
  /// The blocks, by the memo of their cells, which only copies share.
  std::map<const void*, Id> byCells_;
  IdComponent layers_ = 0;
  bool hasGhosts_ = false;
};

}  // namespace vizlet::pipeline::detail
