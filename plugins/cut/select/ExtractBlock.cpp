#include <algorithm>
#include <set>

#include <vizlet/core/Text.h>

#include "Filters.h"
#include "common/Words.h"

namespace vizlet::cut {
namespace {

using cont::DataTree;
using Chosen = std::set<const DataTree*>;

void FindByName(const DataTree& tree, const std::string& name, Chosen& found) {
  for (const DataTree& block : tree.Blocks) {
    if (block.Name == name) {
      found.insert(&block);
    } else {
      FindByName(block, name, found);
    }
  }
}

/// Each step is a name or, where no block has that name, a number.
void FindByPath(const DataTree& tree, std::span<const std::string> steps, Chosen& found) {
  if (steps.empty()) return void(found.insert(&tree));
  const bool isName = std::ranges::count(tree.Blocks, steps.front(), &DataTree::Name) > 0;
  for (Id index = 0; const DataTree& block : tree.Blocks) {
    if (isName ? block.Name == steps.front() : ParseIndex(steps.front()) == index)
      FindByPath(block, steps.subspan(1), found);
    ++index;
  }
}

Chosen Find(const DataTree& tree, const std::string& word) {
  Chosen found;
  if (word.empty()) return found;
  FindByPath(tree, Split(word.substr(word.starts_with('/') ? 1 : 0), '/'), found);
  if (found.empty() || !ParseIndex(word)) FindByName(tree, word, found);
  if (tree.Leaf && (word == "0" || word == tree.Name)) found.insert(&tree);
  return found;
}

void ListNames(const DataTree& tree, std::vector<std::string>& names) {
  for (const DataTree& block : tree.Blocks) {
    if (!block.Name.empty() && std::ranges::count(names, block.Name) == 0) names.push_back(block.Name);
    ListNames(block, names);
  }
}

[[noreturn]] void Refuse(const DataTree& tree, const std::string& word) {
  std::vector<std::string> names;
  ListNames(tree, names);
  throw cont::ErrorUsage("no block \"" + word + "\"; the blocks at the top are numbered 0 to " +
                         std::to_string(std::max<Id>(std::ssize(tree.Blocks), 1) - 1) +
                         (names.empty() ? "" : "; " + SuggestNames(word, names, "names")));
}

/// The tree with only the chosen blocks, or without them. A group that is left with nothing goes too.
std::optional<DataTree> Prune(const DataTree& tree, const Chosen& chosen, bool inverts) {
  if (chosen.contains(&tree) || tree.Blocks.empty())
    return chosen.contains(&tree) != inverts ? std::optional(tree) : std::nullopt;
  DataTree pruned;
  pruned.Name = tree.Name;
  pruned.Fields = tree.Fields;
  for (const DataTree& block : tree.Blocks) {
    if (std::optional<DataTree> kept = Prune(block, chosen, inverts))
      pruned.Blocks.push_back(std::move(*kept));
  }
  return pruned.Blocks.empty() ? std::nullopt : std::optional(pruned);
}

DataTree ExtractBlock(const DataTree& input, const plugin::Arguments& arguments) {
  const std::string& text = arguments.GetText("blocks");
  // A name may itself have a comma in it.
  Chosen chosen = Find(input, text);
  for (const std::string& word : chosen.empty() ? Split(text, ',') : std::vector<std::string>()) {
    Chosen found = Find(input, word);
    if (found.empty()) Refuse(input, word);
    chosen.merge(found);
  }
  const bool inverts = arguments.GetFlag("invert");
  if (inverts || chosen.size() > 1) return Prune(input, chosen, inverts).value_or(DataTree());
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

}  // namespace

plugin::Filter ExtractBlockFilter() {
  return {
      .Name = "extract-block",
      .Summary = "Keeps some of the blocks; a single one becomes the whole result.",
      .Parameters = {plugin::TextParameter(
                         "blocks", "0", "Names, numbers from 0, or paths of either, like inlet,2,walls/0."),
                     plugin::FlagParameter("invert", false, "Keeps the other blocks instead.")},
      .RunOnTree = ExtractBlock,
      .GhostLayers = 0};
}

}  // namespace vizlet::cut
