// A cut adds nodes to the middles of curved cells. Cells that it passes on whole should have their old types.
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
  return RewriteCells(mesh_, [&](Id index, auto& result) {
    const exec::PointList all = after.GetParts(index).Points;
    const exec::CellParts::Cell was = before.GetParts(index);
    bool needsMiddles = false;
    for (const Id point : all) needsMiddles |= isReached[static_cast<std::size_t>(point)];
    needsMiddles || was.Shape == CELL_SHAPE_POLYHEDRON ? result.KeepCell()
                                                       : result.AddCell(was.Shape, was.Points);
  });
}

cont::DataSet WithStorablePyramids(const cont::DataSet& mesh) {
  constexpr UInt8 completedPyramid = 74;
  constexpr UInt8 quadraticPyramid = 27;
  if (std::ranges::count(mesh.GetCellSet().GetShapeCounts(), completedPyramid, &cont::ShapeCount::Shape) == 0)
    return mesh;
  const CurvedShapes shapes(mesh);
  return RewriteCells(mesh, [&](Id index, auto& result) {
    const exec::CellParts::Cell cell = shapes.GetParts(index);
    if (cell.Shape != completedPyramid || cell.Points.Count != 14) return result.KeepCell();
    result.AddCell(quadraticPyramid, 13, [&](IdComponent i) { return cell.Points[i]; });
  });
}

}  // namespace vizlet::cut
