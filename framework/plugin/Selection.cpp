#include <vizlet/plugin/Selection.h>

#include <algorithm>

#include <fmt/core.h>
#include <fnmatch.h>

#include <vizlet/comm/detail/Ownership.h>
#include <vizlet/core/Text.h>

namespace vizlet::plugin {
namespace {

bool FitsFieldPattern(const std::string& name, const std::string& pattern) {
  if (pattern.find_first_of("*?") == std::string::npos) return name == pattern;
  // Brackets are common in names, as around a unit, so they are never a set of characters.
  std::string escaped;
  for (const char letter : pattern) (escaped += letter == '[' || letter == '\\' ? "\\" : "") += letter;
  return fnmatch(escaped.c_str(), name.c_str(), 0) == 0;
}

bool IsAlwaysWanted(const cont::Field& field) {
  using enum cont::FieldRole;
  constexpr cont::FieldRole roles[] = {GlobalIds, PedigreeIds, ProcessIds, RationalWeights,
                                       HigherOrderDegrees};
  constexpr std::string_view names[] = {cont::GhostFieldName, "vtkGhostLevels", "RationalWeights",
                                        "HigherOrderDegrees"};
  return field.IsWholeDataSetField() || comm::detail::IsNumbering(field) ||
         std::ranges::count(names, field.GetName()) > 0 ||
         std::ranges::any_of(roles, [&](cont::FieldRole role) { return field.HasRole(role); });
}

void FindBlocksByName(const cont::DataTree& tree, const std::string& name, BlockSet& found) {
  for (const cont::DataTree& block : tree.Blocks) {
    if (block.Name == name) {
      found.insert(&block);
    } else {
      FindBlocksByName(block, name, found);
    }
  }
}

/// Each step is a name or, where no block has that name, a number.
void FindBlocksByPath(const cont::DataTree& tree, std::span<const std::string> steps, BlockSet& found) {
  if (steps.empty()) return void(found.insert(&tree));
  const bool isName = std::ranges::count(tree.Blocks, steps.front(), &cont::DataTree::Name) > 0;
  for (Id index = 0; const cont::DataTree& block : tree.Blocks) {
    if (isName ? block.Name == steps.front() : ParseIndex(steps.front()) == index)
      FindBlocksByPath(block, steps.subspan(1), found);
    ++index;
  }
}

void CollectBlockNames(const cont::DataTree& tree, std::vector<std::string>& names) {
  for (const cont::DataTree& block : tree.Blocks) {
    if (!block.Name.empty() && std::ranges::count(names, block.Name) == 0) names.push_back(block.Name);
    CollectBlockNames(block, names);
  }
}

}  // namespace

std::vector<std::string> SplitFieldList(const std::string& list) {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < list.size(); ++at) {
    for (std::string& name = names.emplace_back(); at < list.size() && list[at] != ','; ++at) {
      if (list[at] == '\\' && at + 1 < list.size()) ++at;
      name += list[at];
    }
  }
  return names;
}

bool WantsField(const DataRequest& request, const cont::Field& field) {
  return !request.Fields || IsAlwaysWanted(field) ||
         std::ranges::any_of(*request.Fields, [&](const std::string& pattern) {
           return FitsFieldPattern(field.GetName(), pattern);
         });
}

BlockSet FindBlocks(const cont::DataTree& tree, const std::string& word) {
  BlockSet found;
  if (word.empty()) return found;
  FindBlocksByPath(tree, SplitList(word.substr(word.starts_with('/') ? 1 : 0), '/'), found);
  if (found.empty() || !ParseIndex(word)) FindBlocksByName(tree, word, found);
  if (tree.Leaf && (word == "0" || word == tree.Name)) found.insert(&tree);
  return found;
}

BlockSet GetListedBlocks(const cont::DataTree& tree, const std::string& list) {
  // A name may itself have a comma in it.
  BlockSet chosen = FindBlocks(tree, list);
  for (const std::string& word : chosen.empty() ? SplitList(list) : std::vector<std::string>()) {
    BlockSet found = FindBlocks(tree, word);
    if (found.empty()) {
      std::vector<std::string> names;
      CollectBlockNames(tree, names);
      throw cont::ErrorUsage(fmt::format(R"(no block "{}"; the blocks at the top are numbered 0 to {}{})",
                                         word, std::max<std::size_t>(tree.Blocks.size(), 1) - 1,
                                         names.empty() ? "" : "; " + SuggestNames(word, names, "names")));
    }
    chosen.merge(found);
  }
  return chosen;
}

std::optional<cont::DataTree> PruneBlocks(const cont::DataTree& tree, const BlockSet& chosen, bool inverts) {
  if (chosen.contains(&tree) || tree.Blocks.empty())
    return chosen.contains(&tree) != inverts ? std::optional(tree) : std::nullopt;
  cont::DataTree pruned;
  pruned.Name = tree.Name;
  pruned.Fields = tree.Fields;
  for (const cont::DataTree& block : tree.Blocks) {
    if (std::optional<cont::DataTree> kept = PruneBlocks(block, chosen, inverts))
      pruned.Blocks.push_back(std::move(*kept));
  }
  return pruned.Blocks.empty() ? std::nullopt : std::optional(pruned);
}

}  // namespace vizlet::plugin
