#include <cmath>

#include "cli/Commands.h"
#include "cli/FilterHelp.h"
#include "cli/Json.h"
#include "cli/program/Console.h"

namespace vizlet::cli {
namespace {

using plugin::Parameter;
using plugin::ParameterKind;

Json ParameterAsJson(const Parameter& parameter) {
  Json json = {{"name", parameter.Name},
               {"kind", GetName(parameter.Kind)},
               {"help", parameter.Help},
               {"default", parameter.Default.empty() ? Json() : Json(parameter.Default)}};
  if (std::isfinite(parameter.Limits.Min)) json["min"] = parameter.Limits.Min;
  if (std::isfinite(parameter.Limits.Max)) json["max"] = parameter.Limits.Max;
  if (!parameter.Choices.empty()) json["choices"] = parameter.Choices;
  if (parameter.Kind == ParameterKind::Field) json["fits"] = parameter.Fits.Describe();
  if (!parameter.RangeOf.empty()) json["range_of"] = parameter.RangeOf;
  if (parameter.Fits.IsOptional) json["optional"] = true;
  if (!parameter.DependsOn.empty()) json["only_for"] = {{parameter.DependsOn, parameter.UsedFor}};
  return json;
}

Json FilterAsJson(const plugin::Filter& filter) {
  Json parameters = Json::array();
  for (const Parameter& parameter : filter.Parameters) {
    if (parameter.Parts.empty()) parameters.push_back(ParameterAsJson(parameter));
    for (const Parameter& part : parameter.Parts) {
      parameters.push_back(ParameterAsJson(part));
      parameters.back()["part_of"] = parameter.Name;
    }
  }
  Json devices = Json::array({"serial", "threads"});
  if (filter.IsBuiltForCuda()) devices.push_back("cuda");
  return {{"name", filter.Name}, {"plugin", filter.PluginName}, {"summary", filter.Summary},
          {"devices", devices},  {"source", filter.IsSource()}, {"parameters", parameters}};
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
