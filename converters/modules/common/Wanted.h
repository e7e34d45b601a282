// What a request wants of a file whose fields and blocks are known by name before they are read.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Whether `request` wants the point or cell field of this name.
bool WantsFieldNamed(const DataRequest& request, const std::string& name);

/// A named group of these blocks; without any, an empty slot.
DataTree MakeGroup(std::string name, std::vector<DataTree> blocks = {});

/// A block that a reader has yet to fill.
struct BlockSlot {
  DataTree* Block;
  /// The names from the top down to the block.
  std::vector<std::string> Path;
  bool IsWanted;
};

/// The empty slots of `outline`, depth first. It must have the shape and the names of the tree that will be
/// read, since a request may name blocks by their numbers.
std::vector<BlockSlot> FindSlots(DataTree& outline, const DataRequest& request);

/// The path of each of the outline's slots, for `FileContents`.
std::vector<std::string> ListBlocks(DataTree outline);

}  // namespace vizlet::converters::detail
