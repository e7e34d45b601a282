#include <vizlet/trials/Rearranged.h>

#include <algorithm>
#include <numeric>
#include <set>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Seams.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/Algorithm.h>
#include <vizlet/trials/Meshes.h>

namespace vizlet::trials {

cont::DataSet Renumbered(const cont::DataSet& mesh, std::mt19937& random) {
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

cont::DataSet CloseSeams(const cont::DataSet& mesh) { return cont::JoinedPieces(mesh).GetMesh(); }

cont::DataSet InPieces(const cont::DataSet& mesh, Id count, bool withGhosts) {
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

}  // namespace vizlet::trials
