#include "cli/Summary.h"

#include <algorithm>
#include <utility>

#include <vizlet/cont/array/ArrayRange.h>

namespace vizlet::cli {
namespace {

/// Where each field is in the summary.
using FieldPositions = std::map<std::pair<cont::Field::Association, std::string>, std::size_t>;

void AddFields(const std::vector<cont::Field>& fields, Summary& summary, FieldPositions& positions) {
  for (const cont::Field& field : fields) {
    const auto [position, isNew] =
        positions.try_emplace({field.GetAssociation(), field.GetName()}, summary.Fields.size());
    if (isNew)
      summary.Fields.push_back(
          {field.GetName(), field.GetAssociation(), field.GetComponentType(), {}, field.GetUnits()});
    FieldSummary* const found = &summary.Fields[position->second];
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

void AddBlock(const cont::DataTree& tree, BlockSummary& block, Summary& summary, FieldPositions& positions) {
  block.Name = tree.Name;
  AddFields(tree.Fields, summary, positions);
  if (tree.Leaf) AddFields(tree.Leaf->GetFields(), summary, positions);
  if (tree.Leaf && !std::exchange(block.IsCounted, true)) {
    ++summary.Blocks;
    AddCells(*tree.Leaf, summary);
    summary.Box.Include(tree.GetBounds());
    block.Points = tree.GetNumberOfPoints();
    block.Cells = tree.GetNumberOfCells();
  }
  if (tree.Blocks.empty()) return;
  block.Blocks.resize(tree.Blocks.size());
  block.Points = block.Cells = 0;
  for (std::size_t index = 0; BlockSummary & inner : block.Blocks) {
    AddBlock(tree.Blocks[index++], inner, summary, positions);
    block.Points += inner.Points;
    block.Cells += inner.Cells;
  }
}

}  // namespace

void Summarizer::SortFields(std::span<const cont::Field> listed) {
  FieldPositions ranks;
  for (std::size_t rank = 0; const cont::Field& field : listed)
    ranks[{field.GetAssociation(), field.GetName()}] = ++rank;
  const auto getRank = [&](const FieldSummary& field) { return ranks[{field.Place, field.Name}]; };
  std::stable_sort(summary_.Fields.begin(), summary_.Fields.end(),
                   [&](const FieldSummary& a, const FieldSummary& b) { return getRank(a) < getRank(b); });
}

void Summarizer::Add(const cont::DataTree& portion) {
  AddBlock(portion, summary_.Root, summary_, positions_);
  summary_.Points = summary_.Root.Points;
  summary_.Cells = summary_.Root.Cells;
}

Summary Summarize(const plugin::Slabs& volume) {
  const cont::UnknownCellSet grid(volume.GetExtent());
  Summary summary{grid.GetNumberOfPoints(), grid.GetNumberOfCells(), 1, volume.GetBounds(), {}, {}};
  FieldPositions positions;
  for (const RangeId& layers : volume.List()) {
    const cont::DataSet slab = volume.Read(layers);
    AddCells(slab, summary);
    AddFields(slab.GetFields(), summary, positions);
  }
  return summary;
}

}  // namespace vizlet::cli
