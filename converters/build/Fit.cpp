#include "converters/build/Fit.h"

#include <algorithm>

#include <vizlet/cont/Append.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/pipeline/RunFilter.h>

#include "converters/build/Pieces.h"
#include "converters/build/Polygonal.h"

namespace vizlet::converters::detail {
namespace {

void AddGroupFields(const DataTree& tree, DataSet& data, FileOutput& output) {
  for (const Field& field : tree.Fields) {
    const Field* own = data.FindField(field.GetName(), field.GetAssociation());
    if (own == nullptr) {
      data.AddField(field);
    } else if (!cont::HaveSameValues(own->GetData(), field.GetData())) {
      output.Lose(Describe(field) + " of a group, since a block has another of that name");
    }
  }
  for (const DataTree& block : tree.Blocks) AddGroupFields(block, data, output);
}

void LoseBlockNames(const DataTree& tree, FileOutput& output) {
  for (const DataTree& block : tree.Blocks) {
    if (!block.Name.empty()) output.Lose("the block name " + Quoted(block.Name));
    LoseBlockNames(block, output);
  }
}

void LoseDifferingLabels(const std::vector<DataSet>& leaves, const DataSet& joined, FileOutput& output) {
  for (const DataSet& leaf : leaves) {
    for (const Field& field : leaf.GetFields()) {
      const Field* kept = joined.FindField(field.GetName(), field.GetAssociation());
      if (kept == nullptr || field.IsWholeDataSetField() || field.GetNumberOfValues() == 0) continue;
      if ((!field.GetUnits().empty() && field.GetUnits() != kept->GetUnits()) ||
          (!field.GetComponentNames().empty() && field.GetComponentNames() != kept->GetComponentNames()))
        output.Lose(
            fmt::format("the units or component names of {}, in which the blocks differ", Describe(field)));
    }
  }
}

template <std::predicate<CellTypeInfo> Test>
bool HasCellType(const DataSet& data, const Test& test) {
  return std::ranges::any_of(data.GetCellSet().GetShapeCounts(), [&](const cont::ShapeCount& found) {
    return test(GetCellTypeInfo(found.Shape));
  });
}

}  // namespace

DataSet FitInOneDataSet(const DataTree& tree, FileOutput& output, BlocksAs blocks) {
  std::vector<DataSet> leaves = tree.GetLeaves();
  if (leaves.size() > 1 && blocks != BlocksAs::NamedParts)
    output.Lose(
        fmt::format("{} blocks apart, or their names; they are {}", leaves.size(),
                    blocks == BlocksAs::Pieces ? "written as the pieces of one mesh" : "joined into one"));
  if (leaves.size() <= 1) LoseBlockNames(tree, output);
  const auto lose = [&](const Field& field) {
    output.Lose(Describe(field) + ", which the blocks do not all have in the same form");
  };
  DataSet data = cont::Append(leaves, {.RecordsPieces = blocks == BlocksAs::Pieces, .OnLeftOut = lose});
  if (leaves.size() > 1 && std::ranges::all_of(leaves, &DataSet::IsTable)) {
    const std::vector<Field> columns = data.GetFields();
    data = {};
    for (const Field& column : columns) data.AddField(column);
  }
  if (leaves.size() > 1) LoseDifferingLabels(leaves, data, output);
  AddGroupFields(tree, data, output);
  return data;
}

bool HasSolids(const DataSet& data) {
  return HasCellType(data, [](const CellTypeInfo& type) { return type.Dimension == 3; });
}

DataTree FitInPolygonal(const plugin::Registry& registry, const DataTree& tree, FileOutput& output) {
  const std::vector<DataSet> leaves = tree.GetLeaves();
  for (const DataSet& leaf : leaves) {
    if (HasCellType(leaf, [](const CellTypeInfo& type) { return !type.IsLinear; }))
      output.Lose("curved cells; they are written as flat ones");
    if (HasShape(leaf.GetCellSet(), CELL_SHAPE_EMPTY)) output.Lose("empty cells");
  }
  const bool hasSolids = std::ranges::any_of(leaves, HasSolids);
  if (hasSolids) output.Lose("the inside of a volume; only its surface is written");
  // The filter sees all the blocks, so that a face that two of them have is written once or not at all.
  return (hasSolids ? ApplyFilter(registry, "surface", tree) : tree).MapLeaves([&](DataSet data) {
    if (HasShape(data.GetCellSet(), CELL_SHAPE_EMPTY))
      data = SelectCellsOfShapes(data, [](UInt8 shape) { return shape != CELL_SHAPE_EMPTY; });
    return FitsPolygonal(data.GetCellSet()) ? data
                                            : ApplyFilter(registry, "triangulate", data).GetLeaves().at(0);
  });
}

DataTree ApplyFilter(const plugin::Registry& registry, const std::string& name, const DataTree& tree) {
  if (std::ranges::count(registry.GetFilters(), name, &plugin::Filter::Name) == 0)
    Fail(R"(this conversion needs the filter "{}", but no plugin that is loaded has it)", name);
  return pipeline::RunFilter(registry, *registry.GetFilter(name), {}, tree).Output;
}

void LoseLabels(const Field& field, FileOutput& output) {
  if (!field.GetUnits().empty())
    output.Lose(fmt::format("the units of {} ({})", Describe(field), Quoted(field.GetUnits())));
  if (!field.GetComponentNames().empty()) output.Lose("the component names of " + Describe(field));
}

void LoseRole(const Field& field, FieldRole role, FileOutput& output) {
  constexpr const char* names[] = {"scalars",  "vectors",          "normals",      "texture coordinates",
                                   "tensors",  "global ids",       "pedigree ids", "edge flags",
                                   "tangents", "rational weights", "degrees",      "process ids"};
  output.Lose(fmt::format("{} marked as the active {}", Describe(field), names[static_cast<int>(role)]));
}

}  // namespace vizlet::converters::detail
