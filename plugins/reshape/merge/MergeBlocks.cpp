#include <set>

#include <vizlet/comm/Layers.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>

#include "Meshes.h"
#include "Reshape.h"
#include "merge/Merge.h"

namespace vizlet::reshape {
namespace {

bool MergesPoints(const plugin::Arguments& arguments) {
  return arguments.GetFlag("merge-points") || arguments.GetNumber("tolerance") > 0;
}

/// Each rank can append its own shares, unless it needs the others' points, or their blocks to settle the
/// fields.
Id CountLayersToMerge(const cont::DataTree& input, const plugin::Arguments& arguments) {
  using Kind = std::tuple<std::string, cont::Field::Association, cont::ScalarType, IdComponent>;
  std::set<std::set<Kind>> distinct;
  for (const cont::DataSet& leaf : input.GetLeaves()) {
    std::set<Kind> kinds;
    for (const cont::Field& field : leaf.GetFields()) {
      if (!field.IsWholeDataSetField() && field.GetName() != cont::GhostFieldName)
        kinds.emplace(field.GetName(), field.GetAssociation(), field.GetComponentType(),
                      field.GetNumberOfComponents());
    }
    if (!leaf.IsTable()) distinct.insert(kinds);
  }
  return MergesPoints(arguments) || distinct.size() > 1 ? plugin::AllLayers : 0;
}

cont::DataTree MergeBlocks(const cont::DataTree& input, const plugin::Arguments& arguments) {
  std::vector<cont::DataSet> parts = input.GetLeaves();
  for (Int32 number = 0; cont::DataSet & part : parts) {
    // Blocks that were merged before keep their numbers.
    if (!part.IsTable() && !part.HasCellField("block-id"))
      part.AddCellField("block-id", cont::ArrayHandleConstant<Int32>(number, part.GetNumberOfCells()));
    ++number;
  }
  if (std::erase_if(parts, [](const cont::DataSet& part) { return part.IsTable(); }) > 0)
    arguments.Note("tables are left out");
  const auto tell = [&](const cont::Field& field) {
    arguments.Note('"' + field.GetName() + "\" is left out: some blocks lack it, or have it in another type");
  };
  cont::DataSet merged =
      cont::Append(comm::WithOrigins(parts),
                   {.FillsMissing = arguments.GetText("partial-fields") == "fill", .OnLeftOut = tell});
  for (const cont::Field& field : input.Fields) {
    if (!merged.HasField(field.GetName(), field.GetAssociation())) merged.AddField(field);
  }
  return MergesPoints(arguments) ? MergePoints(merged, arguments.GetNumber("tolerance")) : merged;
}

}  // namespace

plugin::Filter MergeBlocksFilter() {
  return {.Name = "merge-blocks",
          .Summary = "All the blocks as one mesh, with the number of each cell's block in \"block-id\".",
          .Parameters = {plugin::FlagParameter("merge-points", false,
                                               "Makes one point of those at the same place."),
                         plugin::NumberParameter("tolerance", 0, "Above 0, points this near are merged.",
                                                 {0, Infinity64()}),
                         plugin::ChoiceParameter(
                             "partial-fields", {"fill", "drop"},
                             "Whether a field that some blocks lack is NaN there, or left out.")},
          .RunOnTree = MergeBlocks,
          .CountGhostLayers = CountLayersToMerge,
          .NeedsMesh = true,
          .Keywords = {"append", "join", "combine"}};
}

}  // namespace vizlet::reshape
