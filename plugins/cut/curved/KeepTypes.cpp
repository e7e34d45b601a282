// A cut adds nodes to the middles of curved cells. Cells that it passes on whole should have their old types.
#include <algorithm>

#include "curved/CellRewriter.h"
#include "curved/CurvedCut.h"
#include "curved/Shapes.h"
#include "curved/Thin.h"

namespace vizlet::cut {

cont::DataSet CurvedCut::GetMeshWithOldTypes(const cont::DataSet& given) const {
  if (misses_) return given;
  const Id oldCount = given.GetNumberOfPoints();
  if (mesh_.GetNumberOfPoints() == oldCount) return mesh_;
  const cont::DataSet old = FlattenTetrahedra(given, flattened_);
  if (mesh_.GetNumberOfCells() != old.GetNumberOfCells()) return mesh_;
  std::vector<bool> isReached(static_cast<std::size_t>(mesh_.GetNumberOfPoints()));
  for (const Site& site : sites_) isReached[static_cast<std::size_t>(site.Point)] = site.Point >= oldCount;
  const CurvedShapes before(old);
  const CurvedShapes after(mesh_);
  CellRewriter cells(old.GetCellSet());
  for (Id index = 0; index < old.GetNumberOfCells(); ++index) {
    const exec::PointList all = after.GetParts(index).Points;
    bool needsMiddles = false;
    for (IdComponent i = 0; i < all.Count; ++i) needsMiddles |= isReached[static_cast<std::size_t>(all[i])];
    cells.Keep((needsMiddles ? after : before).GetParts(index));
  }
  cont::DataSet mixed = mesh_;
  mixed.SetCellSet(cells.Finish(mesh_.GetNumberOfPoints()));
  return mixed;
}

cont::DataSet WithStorablePyramids(const cont::DataSet& mesh) {
  constexpr UInt8 completedPyramid = 74;
  constexpr UInt8 quadraticPyramid = 27;
  if (std::ranges::count(mesh.GetCellSet().GetShapeCounts(), completedPyramid, &cont::ShapeCount::Shape) == 0)
    return mesh;
  const CurvedShapes shapes(mesh);
  CellRewriter cells(mesh.GetCellSet());
  for (Id index = 0; index < mesh.GetNumberOfCells(); ++index) {
    const exec::CellParts::Cell cell = shapes.GetParts(index);
    const bool isCompleted = cell.Shape == completedPyramid && cell.Points.Count == 14;
    cells.Add(index, isCompleted ? quadraticPyramid : cell.Shape, isCompleted ? 13 : cell.Points.Count,
              [&](IdComponent i) { return cell.Points[i]; });
  }
  cont::DataSet storable = mesh;
  storable.SetCellSet(cells.Finish(mesh.GetNumberOfPoints()));
  return storable;
}

}  // namespace vizlet::cut
