#include "Filters.h"

namespace vizlet::cut {
namespace {

using cont::DataTree;

DataTree ExtractBlock(const DataTree& input, const plugin::Arguments& arguments) {
  const plugin::BlockSet chosen = plugin::GetListedBlocks(input, arguments.GetText("blocks"));
  const bool inverts = arguments.GetFlag("invert");
  if (inverts || chosen.size() > 1) return plugin::PruneBlocks(input, chosen, inverts).value_or(DataTree());
  DataTree block = **chosen.begin();
  // The whole's own fields, such as the time, still hold for a part.
  for (const cont::Field& field : input.Fields) {
    if (block.Leaf) {
      if (!block.Leaf->HasField(field.GetName(), field.GetAssociation())) block.Leaf->AddField(field);
    } else if (std::ranges::count(block.Fields, field.GetName(), &cont::Field::GetName) == 0) {
      block.Fields.push_back(field);
    }
  }
  return block;
}

plugin::Parameter OtherBlocksParameter() {
  return plugin::FlagParameter("invert", false, "Keeps the other blocks instead.");
}

plugin::DataRequest NeedsListedBlocks(const plugin::DataRequest& wanted, const plugin::Settings& given) {
  plugin::DataRequest needs{.Fields = wanted.Fields, .Extent = wanted.Extent};
  if (given.contains("invert") && plugin::ParseFlag(OtherBlocksParameter(), given.at("invert"))) return needs;
  const std::string list = given.contains("blocks") ? given.at("blocks") : "0";
  needs.Blocks = SplitList(list);
  // A name may itself have a comma in it.
  if (needs.Blocks->size() > 1 || needs.Blocks->front() != list) needs.Blocks->push_back(list);
  return needs;
}

}  // namespace

plugin::Filter ExtractBlockFilter() {
  return {
      .Name = "extract-block",
      .Summary = "Keeps some of the blocks; a single one becomes the whole result.",
      .Parameters = {plugin::TextParameter(
                         "blocks", "0", "Names, numbers from 0, or paths of either, like inlet,2,walls/0."),
                     OtherBlocksParameter()},
      .RunOnTree = ExtractBlock,
      .GhostLayers = 0,
      .Needs = NeedsListedBlocks,
      .Keywords = {"patch", "part", "zone", "region"}};
}

}  // namespace vizlet::cut
