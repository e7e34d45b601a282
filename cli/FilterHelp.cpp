#include "cli/FilterHelp.h"

#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "program/Console.h"

namespace vizlet::cli {
namespace {

using plugin::Parameter;
using plugin::ParameterKind;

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
  } else if (parameter.Kind == ParameterKind::Field && parameter.Fits.IsOptional) {
    facts.emplace_back(parameter.Fits.DefaultsToFirst ? "default: the active or first one, if any"
                                                      : "optional");
  } else if (parameter.Kind == ParameterKind::Field) {
    facts.emplace_back(parameter.Fits.DefaultsToFirst ? "default: the active or first one"
                                                      : "default: the only or active one");
  } else if (!parameter.RangeOf.empty() && parameter.Help.find("default") == std::string::npos) {
    facts.emplace_back("default: the middle of the field's range");
  }
  if (!parameter.DependsOn.empty())
    facts.push_back(fmt::format("for {}={}", parameter.DependsOn, fmt::join(parameter.UsedFor, " or ")));
  return facts.empty() ? "" : fmt::format("({})", fmt::join(facts, "; "));
}

/// Text for a cell of a Markdown table.
std::string Escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : Printable(text)) {
    if (std::string_view("\\|*_<[`").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string FilterAsMarkdown(const plugin::Filter& filter) {
  std::string text = fmt::format("\n### {}\n\n{}\n", filter.Name, Escaped(filter.Summary));
  if (!filter.Keywords.empty())
    text += Escaped(fmt::format("Also found as: {}.", fmt::join(filter.Keywords, ", "))) + '\n';
  if (!filter.Parameters.empty()) text += "\n| Parameter | Value | Meaning |\n|---|---|---|\n";
  for (const Parameter& parameter : filter.Parameters) {
    if (!parameter.Parts.empty())
      text += fmt::format("| {}: | | {} |\n", parameter.Name, Escaped(parameter.Help));
    for (const Parameter& part : plugin::Flatten({parameter})) {
      std::string meaning = part.Help;
      if (const std::string values = DescribeValues(part); !values.empty()) meaning += ' ' + values;
      text += fmt::format("| `{}` | {} | {} |\n", part.Name, Escaped(Placeholder(part)), Escaped(meaning));
    }
  }
  return text;
}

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

}  // namespace

Json ParametersAsJson(const std::vector<Parameter>& parameters) {
  Json json = Json::array();
  for (const Parameter& parameter : parameters) {
    if (parameter.Parts.empty()) json.push_back(ParameterAsJson(parameter));
    for (const Parameter& part : parameter.Parts) {
      json.push_back(ParameterAsJson(part));
      json.back()["part_of"] = parameter.Name;
    }
  }
  return json;
}

std::string ParametersAsText(const std::vector<Parameter>& parameters) {
  std::vector<std::vector<std::string>> rows;
  for (const Parameter& parameter : parameters) {
    if (!parameter.Parts.empty()) rows.push_back({parameter.Name + ":", parameter.Help});
    for (const Parameter& part : plugin::Flatten({parameter})) {
      rows.push_back(
          {(parameter.Parts.empty() ? "" : "  ") + part.Name + '=' + Placeholder(part), part.Help});
      if (const std::string values = DescribeValues(part); !values.empty()) rows.push_back({"", values});
    }
  }
  return AlignColumns(rows, "  ");
}

std::string FilterAsText(const plugin::Filter& filter) {
  return fmt::format("{}: {}\nA {} from the plugin {}.\n\n{}", filter.Name, Printable(filter.Summary),
                     filter.IsSource() ? "source" : "filter", filter.PluginName,
                     filter.Parameters.empty() ? "It has no parameters.\n"
                                               : "Parameters\n" + ParametersAsText(filter.Parameters));
}

std::string ListAsText(const Filters& filters) {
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

std::string ReferenceAsMarkdown(const Filters& filters) {
  std::map<std::string, Filters> plugins;
  for (const auto& filter : filters) plugins[filter->PluginName].push_back(filter);
  std::string index = "| Plugin | Filters |\n|---|---|\n";
  std::string sections;
  for (const auto& [name, members] : plugins) {
    std::vector<std::string> links;
    sections += fmt::format("\n## The plugin {}\n", Escaped(name));
    for (const auto& filter : members) {
      links.push_back(fmt::format("[{0}](#{0})", filter->Name));
      sections += FilterAsMarkdown(*filter);
    }
    index += fmt::format("| {} | {} |\n", Escaped(name), fmt::join(links, ", "));
  }
  return "# Filter reference\n\n`vizlet filters --markdown` writes this page.\n\n" + index + sections;
}

}  // namespace vizlet::cli
