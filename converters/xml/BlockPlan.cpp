#include "converters/xml/BlockPlan.h"

#include <algorithm>

#include <vizlet/plugin/Selection.h>

#include "converters/build/Share.h"

namespace vizlet::converters::detail {
namespace {

/// The blocks that the words name, and the slots into which their paths lead.
plugin::BlockSet FindNamedSlots(const DataTree& tree, const std::vector<std::string>& words) {
  plugin::BlockSet named;
  for (const std::string& word : words) {
    named.merge(plugin::FindBlocks(tree, word));
    for (std::size_t end = 0; (end = word.find('/', end + 1)) != std::string::npos;) {
      for (const DataTree* block : plugin::FindBlocks(tree, word.substr(0, end))) {
        if (block->Blocks.empty()) named.insert(block);
      }
    }
  }
  return named;
}

void AddBlockPaths(const DataTree& group, const std::string& prefix, std::vector<std::string>& paths) {
  for (Id index = 0; const DataTree& block : group.Blocks) {
    const std::string path = prefix + (block.Name.empty() ? std::to_string(index) : block.Name);
    paths.push_back(path);
    AddBlockPaths(block, path + '/', paths);
    ++index;
  }
}

}  // namespace

DataTree BlockPlan::Read(const DataRequest& request) && {
  const plugin::BlockSet named = request.Blocks ? FindNamedSlots(Tree, *request.Blocks) : plugin::BlockSet();
  std::vector<std::pair<DataTree*, const Slot*>> wanted;
  for (const Slot& slot : Slots) {
    DataTree* block = &Tree;
    bool isWanted = !request.Blocks || slot.MayNest;
    for (const std::size_t index : slot.Path) {
      block = &block->Blocks[index];
      isWanted = isWanted || named.contains(block);
    }
    if (isWanted) wanted.emplace_back(block, &slot);
  }
  for (Id item = 0; const auto& [block, slot] : wanted) {
    const std::optional<plugin::RankShare> share = GetShareOfItem(request.Share, item++, std::ssize(wanted));
    if (!share) continue;
    DataTree read = slot->Read({.Fields = request.Fields, .Extent = request.Extent, .Share = *share});
    read.Name = std::move(block->Name);
    *block = std::move(read);
  }
  return std::move(Tree);
}

std::vector<std::string> BlockPlan::ListPaths() const {
  std::vector<std::string> paths;
  if (std::ranges::none_of(Slots, &Slot::MayNest)) AddBlockPaths(Tree, {}, paths);
  return paths;
}

}  // namespace vizlet::converters::detail
