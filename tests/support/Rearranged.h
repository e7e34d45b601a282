// The same mesh, stored in the other ways that solvers have.
#pragma once

#include <numeric>
#include <random>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/trials/Rearranged.h>

#include "support/Meshes.h"

namespace vizlet::test {

using trials::Renumbered;

/// The cells from `first` up to `end`, with their own copies of their points.
inline cont::DataSet RunOfCells(const cont::DataSet& mesh, Id first, Id end) {
  return cont::ExtractCells(mesh, cont::Snapshot(cont::ArrayHandleCounting<Id>(first, 1, end - first))).Data;
}

/// Runs of cells as blocks that touch.
inline cont::DataTree InBlocks(const cont::DataSet& mesh, Id count) {
  cont::DataTree tree;
  const Id cells = mesh.GetNumberOfCells();
  for (Id block = 0; block < count; ++block)
    tree.Blocks.emplace_back(RunOfCells(mesh, cells * block / count, cells * (block + 1) / count));
  return tree;
}

/// Each cell with its own points, as a discontinuous Galerkin solver writes it.
inline cont::DataSet WithOwnPointsInEachCell(const cont::DataSet& mesh) {
  return cont::Append(InBlocks(mesh, mesh.GetNumberOfCells()).GetLeaves());
}

}  // namespace vizlet::test
