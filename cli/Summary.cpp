#include "cli/Summary.h"

#include <algorithm>

#include <vizlet/cont/ArrayRange.h>

namespace vizlet::cli {
namespace {

void AddFields(const std::vector<cont::Field>& fields, Summary& summary) {
  for (const cont::Field& field : fields) {
    auto found = std::ranges::find_if(summary.Fields, [&](const FieldSummary& known) {
      return known.Name == field.GetName() && known.Place == field.GetAssociation();
    });
    if (found == summary.Fields.end())
      found = summary.Fields.insert(found,
                                    {field.GetName(), field.GetAssociation(), field.GetComponentType(), {}});
    const std::vector<Range> ranges = cont::ComputeRanges(field.GetData());
    found->Ranges.resize(std::max(found->Ranges.size(), ranges.size()));
    for (std::size_t component = 0; component < ranges.size(); ++component)
      found->Ranges[component].Include(ranges[component]);
  }
}

void AddCells(const cont::DataSet& leaf, Summary& summary) {
  if (leaf.GetNumberOfCells() == 0) return;
  const bool alongAxes = leaf.GetCellSet().GetKind() == cont::CellSetKind::Structured &&
                         leaf.GetCoordinateSystem().GetKind() != cont::CoordinatesKind::Explicit;
  for (auto [shape, count] : leaf.GetCellSet().GetShapeCounts()) {
    if (alongAxes && shape == CELL_SHAPE_HEXAHEDRON) shape = CELL_SHAPE_VOXEL;
    if (alongAxes && shape == CELL_SHAPE_QUAD) shape = CELL_SHAPE_PIXEL;
    summary.CellTypes[shape] += count;
  }
}

void AddBlock(const cont::DataTree& tree, Summary& summary) {
  AddFields(tree.Fields, summary);
  if (tree.Leaf) {
    ++summary.Blocks;
    AddCells(*tree.Leaf, summary);
    AddFields(tree.Leaf->GetFields(), summary);
  }
  for (const cont::DataTree& block : tree.Blocks) AddBlock(block, summary);
}

}  // namespace

Summary Summarize(const cont::DataTree& tree) {
  Summary summary{tree.GetNumberOfPoints(), tree.GetNumberOfCells(), 0, tree.GetBounds(), {}, {}};
  AddBlock(tree, summary);
  return summary;
}

}  // namespace vizlet::cli
