#include "converters/modules/common/Wanted.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/plugin/Selection.h>

namespace vizlet::converters::detail {
namespace {

void CollectSlots(const BlockSlot& group, const plugin::BlockSet& chosen, std::vector<BlockSlot>& slots) {
  for (DataTree& block : group.Block->Blocks) {
    BlockSlot slot{&block, group.Path, group.IsWanted || chosen.contains(&block)};
    slot.Path.push_back(block.Name);
    block.Blocks.empty() ? slots.push_back(std::move(slot)) : CollectSlots(slot, chosen, slots);
  }
}

}  // namespace

bool WantsFieldNamed(const DataRequest& request, const std::string& name) {
  return !request.Fields || plugin::WantsField(request, {name, Association::Cells, {ScalarType::Float32, 1}});
}

DataTree MakeGroup(std::string name, std::vector<DataTree> blocks) {
  DataTree group;
  group.Name = std::move(name);
  group.Blocks = std::move(blocks);
  return group;
}

std::vector<BlockSlot> FindSlots(DataTree& outline, const DataRequest& request) {
  plugin::BlockSet chosen;
  for (const std::string& word : request.Blocks.value_or(std::vector<std::string>()))
    chosen.merge(plugin::FindBlocks(outline, word));
  std::vector<BlockSlot> slots;
  CollectSlots({&outline, {}, !request.Blocks}, chosen, slots);
  return slots;
}

std::vector<std::string> ListBlocks(DataTree outline) {
  std::vector<std::string> paths;
  for (const BlockSlot& slot : FindSlots(outline, {}))
    paths.push_back(fmt::format("{}", fmt::join(slot.Path, "/")));
  return paths;
}

}  // namespace vizlet::converters::detail
