// What the shell's completion asks for. It offers nothing where a file's name belongs, which the shell knows.
#include <algorithm>
#include <iterator>
#include <sstream>

#include "cli/Commands.h"
#include "program/Console.h"

namespace vizlet::cli {
namespace {

using Words = std::vector<std::string>;

Words ListFilterNames(const plugin::Registry& registry) {
  Words names;
  for (const auto& filter : registry.GetFilters()) names.push_back(filter->Name);
  return names;
}

/// Each `key=` of a filter, or the values of the key that `word` starts with.
Words ListSettings(const plugin::Filter& filter, const std::string& word) {
  Words settings;
  for (const plugin::Parameter& parameter : plugin::Flatten(filter.Parameters)) {
    const std::string key = parameter.Name + '=';
    const bool isFlag = parameter.Kind == plugin::ParameterKind::Flag;
    if (!word.starts_with(key)) settings.push_back(key);
    for (const std::string& value : isFlag ? Words{"true", "false"} : parameter.Choices) {
      if (word.starts_with(key)) settings.push_back(key + value);
    }
  }
  return settings;
}

/// What may follow `before`, the words from the command's name on.
Words ListCandidates(const Command& command, const Words& before, const std::string& word,
                     const Invocation& invocation) {
  Words candidates;
  for (const Command& inner : command.Subcommands) {
    if (before.size() > 1 && before[1] == inner.Name)
      return ListCandidates(inner, {before.begin() + 1, before.end()}, word, invocation);
    if (!inner.IsHidden) candidates.push_back(inner.Name);
  }
  if (word.starts_with('-')) candidates.emplace_back("--help");
  for (const Option& option : command.ListAllOptions()) {
    if (!option.Choices.empty() && before.back() == option.GetKey()) return option.Choices;
    if (word.starts_with('-')) candidates.push_back(option.GetKey());
  }
  if (word.starts_with('-')) return candidates;

  const auto option = std::find_if(before.rbegin(), before.rend(),
                                   [](const std::string& own) { return own.starts_with('-'); });
  const bool isInFilter = option != before.rend() && (*option == "-f" || *option == FilterOption.GetKey());
  if (isInFilter ? option == before.rbegin() : before == Words{"filters"})
    return ListFilterNames(invocation.GetRegistry());
  return isInFilter ? ListSettings(*invocation.GetRegistry().GetFilter(*(option - 1)), word) : candidates;
}

void Complete(const Command& program, const Invocation& invocation) {
  const std::string line = invocation.Get("LINE");
  const std::size_t start = line.rfind(' ') + 1;
  const std::string word = line.substr(start);
  std::istringstream head(line.substr(0, start));
  const Words before(std::istream_iterator<std::string>{head}, {});
  if (before.empty()) return;
  for (const std::string& candidate : ListCandidates(program, before, word, invocation)) {
    // To the shell, a word starts after `=`.
    if (candidate.starts_with(word)) Print(candidate.substr(word.rfind('=') + 1) + '\n');
  }
}

}  // namespace

Command CompleteCommand(const Command& program) {
  return {.Name = "complete",
          .Summary = "List the ways in which the last word of a line may end.",
          .Options = {{.Names = "LINE", .Help = "What has been typed.", .IsRequired = true}},
          .IsHidden = true,
          .Run = [&program](const Invocation& invocation) { Complete(program, invocation); }};
}

}  // namespace vizlet::cli
