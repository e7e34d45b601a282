#include "converters/Drawable.h"

#include <algorithm>
#include <numeric>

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

}  // namespace

std::vector<cont::DataSet> MakeDrawable(const plugin::Registry& registry, const cont::DataTree& tree,
                                        std::vector<std::string>& notes) {
  const auto apply = [&](const char* filter, const cont::DataSet& input) {
    const pipeline::StepResult result =
        pipeline::RunFilter(registry, *registry.GetFilter(filter), {}, {input, tree.Name});
    for (const std::string& note : result.Report.Notes) {
      if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }
    return result.Output.GetLeaves().at(0);
  };
  std::vector<cont::DataSet> surfaces;
  for (const cont::DataSet& leaf : tree.GetLeaves()) {
    if (leaf.GetNumberOfPoints() == 0) continue;
    cont::DataSet surface =
        apply("surface", leaf.GetNumberOfCells() > 0 ? leaf : WithVertexAtEachPoint(leaf));
    if (HasPolygonsOrStrips(surface)) surface = apply("triangulate", surface);
    if (surface.GetNumberOfCells() > 0) surfaces.push_back(surface);
  }
  return surfaces;
}

}  // namespace vizlet::converters
