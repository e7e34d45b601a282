#include <vizlet/plugin/Selection.h>

#include <algorithm>

#include <fmt/core.h>
#include <fnmatch.h>

#include <vizlet/comm/detail/Ownership.h>
#include <vizlet/core/Text.h>
#include <vizlet/plugin/ErrorNoField.h>

namespace vizlet::plugin {
namespace {

/// What needs a backslash before it to be a letter of a pattern.
constexpr std::string_view PatternSigns = "*?\\";

/// Filters ask for their fields by plain names, which fit themselves whatever they hold.
bool FitsFieldPattern(const std::string& name, const std::string& pattern) {
  if (name == pattern) return true;
  if (pattern.find_first_of(PatternSigns) == std::string::npos) return false;
  // Brackets are common in names, as around a unit, so they are never a set of characters.
  std::string escaped;
  for (const char letter : pattern) (escaped += letter == '[' ? "\\" : "") += letter;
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
  std::vector<std::string> entries;
  for (std::size_t at = 0; at < list.size(); ++at) {
    for (std::string& entry = entries.emplace_back(); at < list.size() && list[at] != ','; ++at) {
      if (list[at] == '\\') {
        if (at + 1 < list.size()) ++at;
        if (PatternSigns.find(list[at]) != std::string_view::npos) entry += '\\';
      }
      entry += list[at];
    }
  }
  return entries;
}

FieldPatterns::FieldPatterns(const std::string& list) {
  for (const std::string& entry : SplitFieldList(list)) {
    std::string name;
    std::size_t at = 0;
    for (; at < entry.size() && entry[at] != '*' && entry[at] != '?'; ++at) {
      if (entry[at] == '\\') ++at;
      name += entry[at];
    }
    if (at < entry.size()) {
      patterns_.push_back(entry);
    } else {
      names_.push_back(name);
    }
  }
  sortedNames_.insert(names_.begin(), names_.end());
}

FieldPatterns::FieldPatterns(const std::string& list, std::span<const cont::Field> known)
    : FieldPatterns(list) {
  std::set<std::string_view> knownNames;
  for (const cont::Field& field : known) knownNames.insert(field.GetName());
  for (const std::string& name : names_) {
    if (!knownNames.contains(name)) ThrowNoField(name, known);
  }
}

bool FieldPatterns::Names(const std::string& name) const { return sortedNames_.contains(name); }

bool FieldPatterns::Matches(const std::string& name) const {
  return Names(name) || std::ranges::any_of(patterns_, [&](const std::string& pattern) {
           return FitsFieldPattern(name, pattern);
         });
}

std::vector<cont::Field> CollectFields(const cont::DataTree& tree) {
  std::vector<cont::Field> fields = tree.Leaf ? tree.Leaf->GetFields() : tree.Fields;
  for (const cont::DataTree& block : tree.Blocks)
    std::ranges::move(CollectFields(block), std::back_inserter(fields));
  return fields;
}

std::vector<std::string> ListFieldNames(std::span<const cont::Field> fields) {
  std::vector<std::string> names;
  for (std::set<std::string_view> seen; const cont::Field& field : fields) {
    if (seen.insert(field.GetName()).second) names.push_back(field.GetName());
  }
  return names;
}

void ThrowNoField(const std::string& name, std::span<const cont::Field> fields) {
  throw ErrorNoField("no field \"" + name + "\"; " + SuggestNames(name, ListFieldNames(fields), "fields"));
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
