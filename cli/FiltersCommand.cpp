#include <cmath>

#include <fmt/format.h>

#include "cli/Commands.h"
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
  return {{"name", filter.Name},         {"plugin", filter.PluginName},
          {"summary", filter.Summary},   {"devices", Json::array({"serial", "threads"})},
          {"source", filter.IsSource()}, {"parameters", parameters}};
}

std::string Placeholder(const Parameter& parameter) {
  switch (parameter.Kind) {
    case ParameterKind::Number:
      return "NUMBER";
    case ParameterKind::Integer:
      return "INTEGER";
    case ParameterKind::Flag:
      return "true|false";
    case ParameterKind::Choice:
      return fmt::format("{}", fmt::join(parameter.Choices, "|"));
    case ParameterKind::Vector:
      return "X,Y,Z";
    case ParameterKind::List:
      return "NUMBER,...";
    case ParameterKind::Field:
      return "NAME";
    case ParameterKind::File:
    case ParameterKind::Input:
      return "FILE";
    default:
      return "TEXT";
  }
}

std::string DescribeValues(const Parameter& parameter) {
  std::vector<std::string> facts;
  if (parameter.Kind == ParameterKind::Field) facts.push_back(parameter.Fits.Describe());
  if (std::isfinite(parameter.Limits.Min)) facts.push_back(fmt::format("at least {}", parameter.Limits.Min));
  if (std::isfinite(parameter.Limits.Max)) facts.push_back(fmt::format("at most {}", parameter.Limits.Max));
  if (!parameter.Default.empty()) {
    facts.push_back("default: " + parameter.Default);
  } else if (parameter.Kind == ParameterKind::Field) {
    facts.emplace_back(parameter.Fits.DefaultsToFirst ? "default: the active or first one"
                                                      : "default: the only or active one");
  } else if (!parameter.RangeOf.empty() && parameter.Help.find("default") == std::string::npos) {
    facts.emplace_back("default: the middle of the field's range");
  }
  return facts.empty() ? "" : fmt::format("({})", fmt::join(facts, "; "));
}

std::string FilterAsText(const plugin::Filter& filter) {
  std::vector<std::vector<std::string>> rows;
  for (const Parameter& parameter : filter.Parameters) {
    if (!parameter.Parts.empty()) rows.push_back({parameter.Name + ":", parameter.Help});
    for (const Parameter& part : plugin::Flatten({parameter})) {
      rows.push_back(
          {(parameter.Parts.empty() ? "" : "  ") + part.Name + '=' + Placeholder(part), part.Help});
      if (const std::string values = DescribeValues(part); !values.empty()) rows.push_back({"", values});
    }
  }
  return fmt::format("{}: {}\nA {} from the plugin {}.\n\n{}", filter.Name, Printable(filter.Summary),
                     filter.IsSource() ? "source" : "filter", filter.PluginName,
                     rows.empty() ? "It has no parameters.\n" : "Parameters\n" + AlignColumns(rows, "  "));
}

std::string ListAsText(const std::vector<std::shared_ptr<const plugin::Filter>>& filters) {
  std::string text;
  for (const bool sources : {false, true}) {
    std::vector<std::vector<std::string>> rows;
    for (const auto& filter : filters) {
      if (filter->IsSource() == sources) rows.push_back({filter->Name, filter->Summary});
    }
    if (!rows.empty()) text += (sources ? "Sources\n" : "Filters\n") + AlignColumns(rows, "  ") + '\n';
  }
  return text + (filters.empty() ? "No plugin with a filter was found.\n"
                                 : "`vizlet filters NAME` gives one's parameters.\n");
}

void RunFilters(const Invocation& invocation) {
  const plugin::Registry& registry = invocation.GetRegistry();
  const bool one = invocation.Has("NAME");
  const auto filters = one ? std::vector{registry.GetFilter(invocation.Get("NAME"))} : registry.GetFilters();
  if (!invocation.Has("--json")) return Print(one ? FilterAsText(*filters.front()) : ListAsText(filters));
  Json json = Json::array();
  for (const auto& filter : filters) json.push_back(FilterAsJson(*filter));
  Print(ToText(json));
}

}  // namespace

Command FiltersCommand() {
  return {.Name = "filters",
          .Summary = "List the filters, or one filter's parameters.",
          .Options = {{"NAME", "The filter to describe."}, {"--json", "Print JSON."}},
          .Examples = {"vizlet filters contour"},
          .Run = RunFilters};
}

}  // namespace vizlet::cli
