#pragma once

#include <vizlet/exec/detail/BlockSampler.h>

namespace vizlet::exec::detail {

/// A cell, a link of a chain, or a whole grid along the axes.
struct ClosestItem {
  BinBox Box;
  IdComponent Block;
  IdComponent Link;
  Id Cell;
};

/// A leaf has `Count` items from `First` on. Any other node has none, and the children `First` and the next.
struct ClosestNode {
  BinBox Box;
  Id First;
  Id Count;
};

struct ClosestBlock {
  /// It has no runs, so its slots are the cells.
  BlockSampler Sampler;
  /// See `FindBulges`.
  ArrayPortalBasic<const Vec3f_64> Bulges;
};

/// A hierarchy of boxes around the items of all the blocks.
struct ClosestTree {
  /// No way from the root to a leaf is longer.
  static constexpr IdComponent MostDepth = 96;

  /// Boxes are around `(world - Origin) * Scale`.
  Vec3f_64 Origin{0};
  Float64 Scale = 1;
  bool HasSolids = false;
  ArrayPortalBasic<const ClosestBlock> Blocks;
  ArrayPortalBasic<const ClosestItem> Items;
  ArrayPortalBasic<const ClosestNode> Nodes;
};

/// The nearest place so far, as seen from the one that is looked for.
struct Closest {
  Float64 Square;
  Vec3f_64 Offset{0};
  IdComponent Block = -1;
  Id Cell = -1;
};

/// `SearchClosest`, compiled once in the library and not in each plugin.
VIZLET_EXPORT Closest SearchClosestOnHost(const ClosestTree& tree, const Vec3f_64& world, Float64 reach);

}  // namespace vizlet::exec::detail
