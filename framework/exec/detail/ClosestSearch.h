// A search has two passes through the tree of boxes. The first enters only boxes that hold the place, and
// looks for a solid around it. Failing that, the second enters the nearer child first, and skips each box
// that is farther than the nearest place so far.
#pragma once

#include <vizlet/exec/detail/ClosestOnCell.h>

namespace vizlet::exec::detail {

VIZLET_EXEC inline Float64 SquareToBox(const BinBox& box, const Vec3f_64& place) {
  Float64 square = 0;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const Float64 below = box.Low[axis] - place[axis];
    const Float64 above = place[axis] - box.High[axis];
    const Float64 beyond = below > above ? below : above;
    const Float64 gap = beyond > 0 ? beyond : 0;
    square += gap * gap;
  }
  return square;
}

/// Calls `visit(item)` for each item whose box's squared distance is at most `limit`, which `visit` may
/// lower.
template <std::invocable<const ClosestItem&> Visit>
VIZLET_EXEC void VisitItemsWithin(const ClosestTree& tree, const Vec3f_64& place, const Float64& limit,
                                  const Visit& visit) {
  struct Waiting {
    Id Node;
    Float64 Square;
  };
  Waiting stack[ClosestTree::MostDepth + 1];
  IdComponent size = 0;
  stack[size++] = {0, SquareToBox(tree.Nodes.At(0).Box, place)};
  while (size > 0) {
    Waiting here = stack[--size];
    while (here.Square <= limit) {
      const ClosestNode& node = tree.Nodes.At(here.Node);
      if (node.Count > 0) {
        for (Id item = node.First; item < node.First + node.Count; ++item) {
          if (SquareToBox(tree.Items.At(item).Box, place) <= limit) visit(tree.Items.At(item));
        }
        break;
      }
      const Waiting first{node.First, SquareToBox(tree.Nodes.At(node.First).Box, place)};
      const Waiting second{node.First + 1, SquareToBox(tree.Nodes.At(node.First + 1).Box, place)};
      const bool isFirstNearer = first.Square <= second.Square;
      here = isFirstNearer ? first : second;
      stack[size] = isFirstNearer ? second : first;
      size += stack[size].Square <= limit ? 1 : 0;
    }
  }
}

VIZLET_EXEC inline void KeepIfNearer(const Vec3f_64& offset, IdComponent block, Id cell, Closest& best) {
  const Float64 square = Dot(offset, offset);
  const bool isEarlier = best.Block < 0 || block < best.Block || (block == best.Block && cell < best.Cell);
  if (square < best.Square || (square == best.Square && isEarlier)) best = {square, offset, block, cell};
}

/// How deep a place is in an item that is a solid, whose cell goes into `sample`.
VIZLET_EXEC inline Float64 FitItem(const BlockSampler& block, Id index, const Vec3f_64& world,
                                   Sample& sample) {
  if (block.Dimension < 3) return NoFit;
  const Float64 depth = block.FitSolid(index, world, sample);
  if (depth != NoFit || block.IsGrid) return depth;
  // Where some of a cell's corners coincide, its shape functions may have no inverse.
  const CellParts::Cell cell = block.Parts.GetCell(index);
  const bool mayBeCollapsed = cell.Shape > CELL_SHAPE_TETRA && cell.Shape <= CELL_SHAPE_PYRAMID;
  return mayBeCollapsed ? FitHull({block.Parts, cell, 0}, world, 0, sample.Stencil) : NoFit;
}

VIZLET_EXEC inline void TryItem(const ClosestBlock& block, const ClosestItem& item, const Vec3f_64& world,
                                Closest& best) {
  const BlockSampler& sampler = block.Sampler;
  if (sampler.IsGrid) {
    const Vec3f_64 place = Min(Max(world, sampler.Limits.MinCorner()), sampler.Limits.MaxCorner());
    if (Sample sample; sampler.FitSolid(0, place, sample) >= -OnSide)
      KeepIfNearer(place - world, item.Block, sample.Cell, best);
    return;
  }
  const CellParts& parts = sampler.Parts;
  const CellParts::Cell cell = parts.GetCell(item.Cell);
  NearestOffer nearest{best.Square};
  if (sampler.Curved.IsCurved(item.Cell)) {
    OfferCurvedCell(sampler, cell, Magnitude(block.Bulges.Get(item.Cell)), world, nearest);
  } else if (cell.Shape == CELL_SHAPE_TRIANGLE || GetLinkSize(cell.Shape) > 0) {
    OfferFacet(parts.Points, GetLinkPoints(cell, item.Link), world, true, nearest);
  } else {
    for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet)
      OfferFacet(parts.Points, parts.GetFacet(cell, facet), world, cell.Shape <= CELL_SHAPE_PYRAMID, nearest);
  }
  if (nearest.IsFound) KeepIfNearer(nearest.Offset, item.Block, item.Cell, best);
}

[[gnu::noinline]] VIZLET_EXEC inline Closest SearchClosest(const ClosestTree& tree, const Vec3f_64& world,
                                                           Float64 reach) {
  Closest best{reach * reach};
  if (tree.Nodes.GetNumberOfValues() == 0 || !(reach >= 0)) return best;
  const Vec3f_64 place = (world - tree.Origin) * tree.Scale;
  Float64 limit = 0;
  if (tree.HasSolids) {
    Sample sample;
    VisitItemsWithin(tree, place, limit, [&](const ClosestItem& item) {
      const Float64 depth = FitItem(tree.Blocks.At(item.Block).Sampler, item.Cell, world, sample);
      if (depth >= -OnSide) KeepIfNearer(Vec3f_64(0), item.Block, sample.Cell, best);
      if (depth > OnSide) limit = -1;
    });
    if (best.Block >= 0) return best;
  }
  // A little more, so that rounding hides no cell that is as near.
  const Float64 toLimit = tree.Scale * tree.Scale * (1 + 1e-14);
  limit = best.Square * toLimit;
  VisitItemsWithin(tree, place, limit, [&](const ClosestItem& item) {
    TryItem(tree.Blocks.At(item.Block), item, world, best);
    limit = best.Square * toLimit;
  });
  return best;
}

}  // namespace vizlet::exec::detail
