#include "contour/Parts.h"

#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

Face ListPoints(const exec::PointList& points) {
  Face ids(static_cast<std::size_t>(points.Count));
  for (IdComponent i = 0; Id & id : ids) id = points[i++];
  return ids;
}

}  // namespace

cont::CellParts GetPartsOf(const cont::DataSet& mesh, const cont::ArrayHandle<Id>& cells) {
  cont::DataSet chosen(cont::GatherCells(mesh.GetCellSet(), cells), mesh.GetCoordinateSystem());
  // A cell field may give the degrees of curved cells.
  cont::MapCellFields(mesh, cells, chosen);
  return cont::CellParts(chosen);
}

Faces ListFlats(const exec::CellParts& parts, const exec::CellParts::Cell& cell) {
  Faces flats;
  if (cell.Shape == CELL_SHAPE_TRIANGLE_STRIP) {
    // Every other triangle of a strip runs backwards.
    for (IdComponent i = 0; i + 2 < cell.Points.Count; ++i)
      flats.push_back({cell.Points[i + i % 2], cell.Points[i + 1 - i % 2], cell.Points[i + 2]});
  } else {
    for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet)
      flats.push_back(ListPoints(parts.GetFacet(cell, facet)));
  }
  return flats;
}

std::vector<Faces> ListSolids(const exec::CellParts& parts, const exec::CellParts::Cell& cell) {
  std::vector<Faces> solids;
  if (cell.Shape == CELL_SHAPE_POLYHEDRON) solids.push_back(ListFlats(parts, cell));
  for (IdComponent piece = 0; piece < parts.GetNumberOfPieces(cell); ++piece) {
    Faces& faces = solids.emplace_back();
    for (IdComponent face = 0; face < parts.GetNumberOfPieceFaces(cell, piece); ++face)
      faces.push_back(ListPoints(parts.GetPieceFace(cell, piece, face)));
  }
  const bool isInverted = parts.IsInverted(cell);
  for (Faces& faces : solids) {
    std::erase_if(faces, [](const Face& face) { return face.size() < 3; });
    if (isInverted) std::ranges::for_each(faces, std::ranges::reverse);
  }
  return solids;
}

std::function<Vec3f_64(cont::EdgeKey)> LocateIn(const exec::CellParts& parts,
                                                const exec::ArrayPortalAnyNumbers& values, Float64 level) {
  return [&parts, &values, level](cont::EdgeKey edge) {
    if (edge.From == edge.To) return parts.Points.Get(edge.From);
    return Between(parts.Points.Get(edge.From), parts.Points.Get(edge.To),
                   CrossingWeight(values.Get(edge.From), values.Get(edge.To), level));
  };
}

}  // namespace vizlet::cut
