#include "cli/Commands.h"
#include "cli/FilterHelp.h"
#include "cli/Json.h"
#include "program/Console.h"

namespace vizlet::cli {
namespace {

Json FilterAsJson(const plugin::Filter& filter) {
  Json devices = Json::array({"serial", "threads"});
  if (filter.IsBuiltForCuda()) devices.push_back("cuda");
  return {{"name", filter.Name},
          {"plugin", filter.PluginName},
          {"summary", filter.Summary},
          {"devices", devices},
          {"source", filter.IsSource()},
          {"keywords", filter.Keywords},
          {"parameters", ParametersAsJson(filter.Parameters)}};
}

void RunFilters(const Invocation& invocation) {
  const plugin::Registry& registry = invocation.GetRegistry();
  const bool one = invocation.Has("NAME");
  const auto filters = one ? std::vector{registry.GetFilter(invocation.Get("NAME"))} : registry.GetFilters();
  if (invocation.Has("--markdown")) return Print(ReferenceAsMarkdown(filters));
  if (!invocation.Has("--json")) return Print(one ? FilterAsText(*filters.front()) : ListAsText(filters));
  Json json = Json::array();
  for (const auto& filter : filters) json.push_back(FilterAsJson(*filter));
  Print(ToText(json));
}

}  // namespace

Command FiltersCommand() {
  return {.Name = "filters",
          .Summary = "List the filters, or one filter's parameters.",
          .Options = {{"NAME", "The filter to describe."},
                      {"--json", "Print JSON."},
                      {"--markdown", "Print a reference page."}},
          .Examples = {"vizlet filters contour"},
          .Run = RunFilters};
}

}  // namespace vizlet::cli
