#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/Commands.h"
#include "cli/Json.h"
#include "program/Console.h"

namespace vizlet::cli {
namespace {

template <typename Entry>
std::vector<std::string> NamesOf(const std::vector<Entry>& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.push_back(entry.Name);
  return names;
}

/// The names of all that a plugin offers, by kind.
std::vector<std::pair<std::string, std::vector<std::string>>> ListOffers(const plugin::Plugin& plugin) {
  return {{"filters", NamesOf(plugin.GetFilters())},
          {"worklets", NamesOf(plugin.GetWorklets())},
          {"tags", NamesOf(plugin.GetTags())},
          {"formats", NamesOf(plugin.GetFormats())}};
}

void RunPlugins(const Invocation& invocation) {
  Json json = Json::array();
  std::string text;
  for (const auto& plugin : invocation.GetRegistry().GetPlugins()) {
    const std::string& path = plugin->GetPath();
    json.push_back({{"name", plugin->GetName()}, {"version", plugin->GetVersion()}, {"path", path}});
    std::vector<std::vector<std::string>> rows;
    for (const auto& [kind, names] : ListOffers(*plugin)) {
      json.back()[kind] = names;
      if (!names.empty()) rows.push_back({kind, fmt::format("{}", fmt::join(names, ", "))});
    }
    text += Printable(fmt::format("{} {} ({})", plugin->GetName(), plugin->GetVersion(),
                                  path.empty() ? "part of the program" : path));
    text += '\n' + AlignColumns(rows, "  ");
  }
  Print(invocation.Has("--json") ? ToText(json) : text);
}

}  // namespace

Command PluginsCommand() {
  return {.Name = "plugins",
          .Summary = "List the plugins with their filters, worklets, tags and formats.",
          .Options = {{"--json", "Print JSON."}},
          .Examples = {"vizlet plugins --plugin build/mine.so"},
          .Run = RunPlugins};
}

}  // namespace vizlet::cli
