#include "converters/surfaces/Surfaces.h"

#include <algorithm>

#include "converters/build/Ghosts.h"
#include "converters/build/Pieces.h"
#include "converters/build/Polygonal.h"

namespace vizlet::converters::detail {
namespace {

bool IsFace(UInt8 shape) { return GetPolygonalGroup(shape) >= Polygons; }

bool HasLongPolygon(const DataSet& data) {
  if (!HasShape(data.GetCellSet(), CELL_SHAPE_POLYGON)) return false;
  const Lists cells = GetCellLists(data.GetCellSet());
  const auto offsets = cells.Offsets.ReadPortal();
  for (Id cell = 0, count = cells.GetCount(); cell < count; ++cell) {
    if (offsets.Get(cell + 1) - offsets.Get(cell) > 255) return true;
  }
  return false;
}

void LoseFieldName(const Field& field, const std::string& name, FileOutput& output) {
  if (field.GetName() != name)
    output.Lose(fmt::format("the name of {}; it is read back as {}", Describe(field), Quoted(name)));
}

}  // namespace

DataSet FitInSurface(const plugin::Registry& registry, const DataTree& tree, SurfaceCells cells,
                     FileOutput& output, BlocksAs blocks) {
  // A solid's ghosts tell `surface` where its walls are. Other cells go before they are cut into triangles.
  const DataTree shown = tree.MapLeaves([&](const DataSet& leaf) {
    LoseBlanked(leaf, output);
    return HasSolids(leaf) ? leaf : WithoutGhostCells(leaf);
  });
  DataSet data =
      FitInOneDataSet(FitInPolygonal(registry, shown, output).MapLeaves(WithoutGhostCells), output, blocks);
  if (data.IsTable()) Fail("a surface needs a mesh, but the data is a table; .csv holds one");
  if (data.GetPieces().size() > 1)
    output.Lose(fmt::format("the boundaries of {} pieces", data.GetPieces().size()));
  for (const Field& field : data.GetFields()) {
    if (field.IsWholeDataSetField()) output.Lose(Describe(field));
  }
  data.RemoveFields(&Field::IsWholeDataSetField);
  const auto hasOnly = [&](const auto& test) {
    return std::ranges::all_of(data.GetCellSet().GetShapeCounts(), test, &cont::ShapeCount::Shape);
  };
  if (cells != SurfaceCells::LinesAndVertices && !hasOnly(IsFace)) {
    output.Lose("vertices and lines");
    data = SelectCellsOfShapes(data, IsFace);
  }
  const char* unfit = nullptr;
  if (HasShape(data.GetCellSet(), CELL_SHAPE_TRIANGLE_STRIP)) {
    unfit = "triangle strips";
  } else if (cells == SurfaceCells::ShortPolygons && HasLongPolygon(data)) {
    unfit = "polygons of over 255 corners";
  } else if (cells == SurfaceCells::Triangles &&
             !hasOnly([](UInt8 shape) { return shape == CELL_SHAPE_TRIANGLE; })) {
    unfit = "polygons";
  } else {
    return data;
  }
  output.Lose(fmt::format("{}; every face is written as triangles", unfit));
  return ApplyFilter(registry, "triangulate", data).GetLeaves().at(0);
}

const Field* FindSurfaceField(const DataSet& data, FieldRole role, IdComponent components,
                              const std::string& name, FileOutput& output) {
  const auto field = std::ranges::find_if(data.GetFields(), [&](const Field& candidate) {
    return candidate.IsPointField() && candidate.HasRole(role) &&
           IsFloatingPoint(candidate.GetComponentType()) && candidate.GetNumberOfComponents() == components;
  });
  if (field == data.GetFields().end()) return nullptr;
  LoseFieldName(*field, name, output);
  return &*field;
}

const Field* FindColours(const DataSet& data, Association association, FileOutput& output) {
  const Field* found = nullptr;
  for (const Field& field : data.GetFields()) {
    const IdComponent components = field.GetNumberOfComponents();
    if (field.GetAssociation() != association || (components != 3 && components != 4)) continue;
    const bool isBytes = field.GetComponentType() == ScalarType::UInt8;
    if (field.GetName() == (components == 3 ? "RGB" : "RGBA") &&
        (isBytes || IsFloatingPoint(field.GetComponentType())))
      return &field;
    if (isBytes && field.HasRole(FieldRole::Scalars)) found = &field;
  }
  if (found != nullptr) LoseFieldName(*found, found->GetNumberOfComponents() == 3 ? "RGB" : "RGBA", output);
  return found;
}

}  // namespace vizlet::converters::detail
