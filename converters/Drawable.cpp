#include "converters/Drawable.h"

#include <algorithm>
#include <numeric>

#include <vizlet/core/CellTypes.h>
#include <vizlet/pipeline/RunFilter.h>

namespace vizlet::converters {
namespace {

cont::DataSet WithVertexAtEachPoint(const cont::DataSet& cloud) {
  const Id count = cloud.GetNumberOfPoints();
  const auto points = cont::AllocateArrayHandle<Id>(count);
  std::iota(points.WriteSpan().begin(), points.WriteSpan().end(), Id{0});
  cont::CellSetSingleType<> vertices;
  vertices.Fill(count, CELL_SHAPE_VERTEX, 1, points);
  cont::DataSet result(vertices, cloud.GetCoordinateSystem());
  for (const cont::Field& field : cloud.GetFields()) {
    if (field.IsPointField()) result.AddField(field);
  }
  return result;
}

/// A renderer cuts a polygon into a fan, which is wrong for a concave one.
bool HasPolygonsOrStrips(const cont::DataSet& surface) {
  return std::ranges::any_of(surface.GetCellSet().GetShapeCounts(), [](const cont::ShapeCount& cells) {
    return cells.Shape == CELL_SHAPE_POLYGON || cells.Shape == CELL_SHAPE_TRIANGLE_STRIP;
  });
}

/// Most results of cutting are, and they are not copied. Points that no cell uses would count in the ranges
/// of its fields, so an unstructured grid, which often has them, is not taken as it is.
bool IsDrawableAsItIs(const cont::DataSet& leaf) {
  const cont::UnknownCellSet& cells = leaf.GetCellSet();
  if (!leaf.IsPolygonal() || cells.GetKind() != cont::CellSetKind::SingleType ||
      leaf.HasField(cont::GhostFieldName) || !leaf.GetPieces().empty() || leaf.GetNumberOfCells() == 0) {
    return false;
  }
  const UInt8 shape = cells.GetCellShape(0);
  return (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_QUAD || shape == CELL_SHAPE_LINE) &&
         cells.GetNumberOfPointsInCell(0) == GetCellTypeInfo(shape).PointCount;
}

cont::DataSet Apply(const plugin::Registry& registry, const char* filter, const plugin::Settings& settings,
                    const cont::DataTree& input, std::vector<std::string>& notes) {
  const pipeline::StepResult result =
      pipeline::RunFilter(registry, *registry.GetFilter(filter), settings, input);
  for (const std::string& note : result.Report.Notes) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
  return result.Output.GetLeaves().at(0);
}

}  // namespace

std::vector<cont::DataSet> MakeDrawable(const plugin::Registry& registry, const cont::DataTree& tree,
                                        std::vector<std::string>& notes) {
  const auto apply = [&](const char* filter, const cont::DataSet& input) {
    return Apply(registry, filter, {}, {input, tree.Name}, notes);
  };
  std::vector<cont::DataSet> surfaces;
  for (const cont::DataSet& leaf : tree.GetLeaves()) {
    if (leaf.GetNumberOfPoints() == 0) continue;
    cont::DataSet surface = leaf.GetNumberOfCells() > 0 ? leaf : WithVertexAtEachPoint(leaf);
    if (!IsDrawableAsItIs(surface)) surface = apply("surface", surface);
    if (HasPolygonsOrStrips(surface)) surface = apply("triangulate", surface);
    if (surface.GetNumberOfCells() > 0) surfaces.push_back(surface);
  }
  return surfaces;
}

bool LacksNormals(const cont::DataSet& surface) {
  // Lines and vertices would be given zero normals, and drawn black.
  const auto areFaces = [](const cont::ShapeCount& cells) {
    return GetCellTypeInfo(cells.Shape).Dimension == 2;
  };
  return std::ranges::all_of(surface.GetCellSet().GetShapeCounts(), areFaces) &&
         std::ranges::none_of(surface.GetFields(), [](const cont::Field& field) {
           return field.IsPointField() && field.HasRole(cont::FieldRole::Normals);
         });
}

cont::DataSet WithNormals(const plugin::Registry&, const cont::DataSet& surface) { return surface; }

cont::DataSet MakeVolume(const plugin::Registry&, const cont::DataTree& tree, std::vector<std::string>&) {
  return tree.GetLeaves().at(0);
}

}  // namespace vizlet::converters
