// The same mesh, stored in the other ways that solvers have.
#pragma once

#include <numeric>
#include <random>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Subset.h>

#include "support/Meshes.h"

namespace vizlet::test {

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

/// The points and the cells in a random order.
inline cont::DataSet Renumbered(const cont::DataSet& mesh, std::mt19937& random) {
  const auto shuffled = [&](Id count) {
    Ids ids(static_cast<std::size_t>(count));
    std::iota(ids.begin(), ids.end(), 0);
    std::ranges::shuffle(ids, random);
    return cont::make_ArrayHandleMove(std::move(ids));
  };
  const cont::DataSet cells = cont::ExtractCells(mesh, shuffled(mesh.GetNumberOfCells())).Data;
  const cont::ArrayHandle<Id> sources = shuffled(cells.GetNumberOfPoints());
  cont::DataSet renumbered = cells;
  renumbered.SetCellSet(cont::RenumberPoints(cells.GetCellSet(), cont::Algorithm::SortedOrder(sources),
                                             cells.GetNumberOfPoints()));
  renumbered.AddCoordinateSystem(cont::GatherPoints(cells.GetCoordinateSystem(), sources));
  cont::MapPointFields(cells, sources, renumbered);
  return renumbered;
}

}  // namespace vizlet::test
