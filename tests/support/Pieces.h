#pragma once

#include <set>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Seams.h>
#include <vizlet/cont/Subset.h>

#include "support/Meshes.h"

namespace vizlet::test {

/// The mesh of a partitioned file without its seams.
inline cont::DataSet CloseSeams(const cont::DataSet& mesh) { return cont::JoinedPieces(mesh).GetMesh(); }

/// `mesh` as a partitioned file gives it: runs of cells, each with its own copies of its points and, on
/// request, with the cells around it as ghosts.
inline cont::DataSet InPieces(const cont::DataSet& mesh, Id count, bool withGhosts = false) {
  std::vector<cont::DataSet> pieces;
  const Id cells = mesh.GetNumberOfCells();
  for (Id piece = 0; piece < count; ++piece) {
    Ids ids;
    std::set<Id> points;
    for (Id cell = cells * piece / count; cell < cells * (piece + 1) / count; ++cell) {
      ids.push_back(cell);
      for (const Id point : PointsOfCell(mesh, cell)) points.insert(point);
    }
    std::vector<UInt8> flags(ids.size(), 0);
    for (Id cell = 0; withGhosts && cell < cells; ++cell) {
      if (std::ranges::count(ids, cell) == 0 &&
          std::ranges::any_of(PointsOfCell(mesh, cell), [&](Id point) { return points.contains(point); }))
        ids.push_back(cell);
    }
    flags.resize(ids.size(), 1);
    pieces.push_back(cont::ExtractCells(mesh, cont::make_ArrayHandle(ids, CopyFlag::On)).Data);
    if (withGhosts) pieces.back().AddCellField(cont::GhostFieldName, flags);
  }
  return cont::Append(pieces, {.RecordsPieces = true});
}

}  // namespace vizlet::test
