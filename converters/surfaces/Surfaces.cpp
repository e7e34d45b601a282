#include "converters/surfaces/Surfaces.h"

#include <algorithm>

#include "converters/detail/Fit.h"
#include "converters/detail/Pieces.h"
#include "converters/detail/Polygonal.h"

namespace vizlet::converters::detail {
namespace {

bool IsFace(UInt8 shape) { return GetPolygonalGroup(shape) >= Polygons; }

DataSet WithoutGhostCells(const DataSet& data) {
  const Field* ghosts = data.FindField(cont::GhostFieldName, Association::Cells);
  if (ghosts == nullptr || !ghosts->GetData().IsValueType<UInt8>()) return data;
  return SelectCellsIf(data, [flags = GetBytes(ghosts->GetData())](Id cell) {
    return (flags[AsSize(cell)] & cont::GhostCellBits) == 0;
  });
}

}  // namespace

DataSet FitInSurface(const plugin::Registry& registry, const DataTree& tree, SurfaceCells cells,
                     FileOutput& output) {
  DataSet data = FitInOneDataSet(FitInPolygonal(registry, tree, output).MapLeaves(WithoutGhostCells), output);
  if (data.IsTable()) Fail("a surface needs a mesh, but the data is a table; .csv holds one");
  if (data.GetPieces().size() > 1)
    output.Lose(fmt::format("the boundaries of {} pieces", data.GetPieces().size()));
  for (const Field& field : std::vector(data.GetFields())) {
    if (field.IsPointField() || field.IsCellField()) continue;
    output.Lose(Describe(field));
    data.RemoveField(field.GetName(), field.GetAssociation());
  }
  const auto hasOnly = [&](const auto& test) {
    return std::ranges::all_of(data.GetCellSet().GetShapeCounts(), test, &cont::ShapeCount::Shape);
  };
  if (cells != SurfaceCells::LinesAndVertices && !hasOnly(IsFace)) {
    output.Lose("vertices and lines");
    data = SelectCellsOfShapes(data, IsFace);
  }
  const bool hasStrips = HasShape(data.GetCellSet(), CELL_SHAPE_TRIANGLE_STRIP);
  if (cells == SurfaceCells::Triangles ? hasOnly([](UInt8 shape) { return shape == CELL_SHAPE_TRIANGLE; })
                                       : !hasStrips)
    return data;
  output.Lose(
      fmt::format("{}; every face is written as triangles", hasStrips ? "triangle strips" : "polygons"));
  return ApplyFilter(registry, "triangulate", data);
}

const Field* FindSurfaceField(const DataSet& data, FieldRole role, IdComponent components,
                              const std::string& name, FileOutput& output) {
  const auto field = std::ranges::find_if(data.GetFields(), [&](const Field& candidate) {
    return candidate.IsPointField() && candidate.HasRole(role) &&
           IsFloatingPoint(candidate.GetComponentType()) && candidate.GetNumberOfComponents() == components;
  });
  if (field == data.GetFields().end()) return nullptr;
  if (field->GetName() != name)
    output.Lose(fmt::format("the name of {}; it is read back as {}", Describe(*field), Quoted(name)));
  return &*field;
}

}  // namespace vizlet::converters::detail
