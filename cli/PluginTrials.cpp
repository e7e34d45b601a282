#include "cli/PluginTrials.h"

#include <algorithm>

#include <fmt/format.h>

#include <vizlet/trials/TryFilter.h>

#include "program/Activity.h"
#include "program/Console.h"

namespace vizlet::cli {
namespace {

/// Tells whether the filter passed.
bool TryAndTell(const plugin::Registry& registry, const plugin::Filter& filter,
                const plugin::Settings& settings) {
  std::string name = filter.Name;
  for (const auto& [key, value] : settings) name += fmt::format(" {}={}", key, value);
  const trials::Verdict verdict = [&] {
    Activity activity("trying " + name);
    return trials::TryFilter(registry, filter, settings, [&](const std::string& run) {
      activity.Change(fmt::format("trying {} {}", name, run));
    });
  }();
  const std::string summary =
      !verdict.Faults.empty() ? "FAILED"
      : verdict.Answered == 0
          ? fmt::format("not tried, since it refuses everything; `-f {} KEY=VALUE` gives it settings",
                        filter.Name)
      : filter.IsSource() ? "passed a second time, and on three ranks"
                          : fmt::format("passed on {} {} of mesh, renumbered, in pieces and on three ranks",
                                        verdict.Answered, verdict.Answered == 1 ? "kind" : "kinds");
  Print(Printable(fmt::format("{}: {}", name, summary)) + '\n');
  for (const std::string& fault : verdict.Faults) Print(fmt::format("  - {}\n", Printable(fault)));
  for (const std::string& remark : verdict.Remarks) Print(fmt::format("  note: {}\n", Printable(remark)));
  return verdict.Faults.empty();
}

}  // namespace

std::vector<std::string> TryPlugins(const Invocation& invocation, const std::vector<std::string>& paths) {
  plugin::Registry& registry = invocation.GetRegistry();
  std::vector<std::shared_ptr<const plugin::Plugin>> plugins;
  for (const std::string& path : paths) {
    const Activity activity("loading the plugin " + path);
    TellAll("warning", registry.Load(path));
    plugins.push_back(registry.GetPlugins().back());
  }
  std::vector<std::string> failed;
  const auto attempt = [&](const plugin::Filter& filter, const plugin::Settings& settings) {
    if (!TryAndTell(registry, filter, settings) && std::ranges::count(failed, filter.Name) == 0)
      failed.push_back(filter.Name);
  };
  const std::vector<pipeline::Step>& steps = invocation.GetSteps();
  for (const pipeline::Step& step : steps) attempt(*registry.GetFilter(step.Filter), step.Values);
  for (const auto& plugin : plugins) {
    if (plugin->GetFilters().empty())
      Print(Printable(plugin->GetName()) + ": it loads, and has no filters to try\n");
    for (const plugin::Filter& filter : plugin->GetFilters()) {
      if (std::ranges::count(steps, filter.Name, &pipeline::Step::Filter) == 0) attempt(filter, {});
    }
  }
  return failed;
}

}  // namespace vizlet::cli
