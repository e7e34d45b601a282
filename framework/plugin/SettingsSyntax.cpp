// The half of Settings.h that needs no data: what a typed value may look like.
#include <vizlet/plugin/Settings.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/core/Text.h>

namespace vizlet::plugin {
namespace {

[[noreturn]] void Refuse(const Parameter& parameter, const std::string& text, const std::string& cause) {
  throw cont::ErrorUsage(fmt::format("{}={}: {}", parameter.Name, text, cause));
}

template <Arithmetic T>
bool ParseWhole(std::string_view word, T& number) {
  word.remove_prefix(std::min(word.find_first_not_of(" \t"), word.size()));
  word.remove_suffix(word.size() - (word.find_last_not_of(" \t") + 1));
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size();
}

void CheckLimits(const Parameter& parameter, const std::string& text, Float64 number) {
  const Range& limits = parameter.Limits;
  if (!limits.IsNonEmpty() || limits.Contains(number)) return;
  if (std::isinf(limits.Max)) Refuse(parameter, text, fmt::format("it must be at least {}", limits.Min));
  if (std::isinf(limits.Min)) Refuse(parameter, text, fmt::format("it must be at most {}", limits.Max));
  Refuse(parameter, text, fmt::format("it must be from {} to {}", limits.Min, limits.Max));
}

void CheckValue(const Parameter& parameter, const std::string& text) {
  if (text.empty() && parameter.Default.empty()) return;
  switch (parameter.Kind) {
    case ParameterKind::Number:
    case ParameterKind::Vector:
    case ParameterKind::List:
      ParseNumbers(parameter, text);
      break;
    case ParameterKind::Integer:
      ParseInteger(parameter, text);
      break;
    case ParameterKind::Flag:
      ParseFlag(parameter, text);
      break;
    case ParameterKind::Choice:
      if (std::ranges::count(parameter.Choices, text) == 0)
        Refuse(parameter, text, "no such choice; " + SuggestNames(text, parameter.Choices, "choices"));
      break;
    default:
      break;
  }
}

}  // namespace

std::vector<Float64> ParseNumbers(const Parameter& parameter, const std::string& text) {
  std::vector<Float64> numbers;
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::string word = text.substr(start, text.find(',', start) - start);
    if (!ParseWhole(word, numbers.emplace_back()) || !std::isfinite(numbers.back())) {
      Refuse(
          parameter, text,
          fmt::format(R"("{}" is not a finite number; write numbers like 2.5 or 1e-3, and lists like 1,2,3)",
                      word));
    }
    CheckLimits(parameter, text, numbers.back());
    start += word.size() + 1;
  }
  if (parameter.Kind == ParameterKind::Vector && numbers.size() != 3)
    Refuse(parameter, text, "three numbers are needed, like 1,0,0");
  if (parameter.Kind != ParameterKind::Vector && parameter.Kind != ParameterKind::List &&
      numbers.size() != 1) {
    Refuse(parameter, text, "one number is needed, with a point as its decimal mark");
  }
  return numbers;
}

Int64 ParseInteger(const Parameter& parameter, const std::string& text) {
  Int64 number = 0;
  if (!ParseWhole(text, number)) Refuse(parameter, text, "a whole number is needed");
  CheckLimits(parameter, text, static_cast<Float64>(number));
  return number;
}

bool ParseFlag(const Parameter& parameter, const std::string& text) {
  if (text == "true" || text == "yes" || text == "on" || text == "1") return true;
  if (text == "false" || text == "no" || text == "off" || text == "0") return false;
  Refuse(parameter, text, "write true or false");
}

Settings SettleChoices(const std::vector<Parameter>& parameters, const Settings& settings) {
  const std::vector<Parameter> flat = Flatten(parameters);
  Settings settled = settings;
  for (const Parameter& choice : flat) {
    if (std::ranges::count(flat, choice.Name, &Parameter::DependsOn) == 0) continue;
    const auto given = settings.find(choice.Name);
    std::vector<std::string> left = given != settings.end() ? std::vector{given->second} : choice.Choices;
    std::string narrowedBy = given != settings.end() ? choice.Name + "=" + given->second : "";
    for (const Parameter& parameter : flat) {
      const auto value = settings.find(parameter.Name);
      if (parameter.DependsOn != choice.Name || value == settings.end() || value->second.empty()) continue;
      const auto isUnused = [&](const std::string& one) { return !IsInUse(parameter, {{choice.Name, one}}); };
      if (std::erase_if(left, isUnused) == 0) continue;
      if (left.empty()) {
        Refuse(parameter, value->second,
               fmt::format("it is for {}={}, and does not go with {}", choice.Name,
                           fmt::join(parameter.UsedFor, " or "), narrowedBy));
      }
      narrowedBy = parameter.Name + "=" + value->second;
    }
    settled[choice.Name] = left.front();
  }
  return settled;
}

void CheckSettings(const std::vector<Parameter>& parameters, const Settings& settings) {
  const std::vector<Parameter> flat = Flatten(parameters);
  for (const auto& [name, text] : settings) {
    const auto found = std::ranges::find(flat, name, &Parameter::Name);
    if (found == flat.end()) {
      std::vector<std::string> names(flat.size());
      std::ranges::transform(flat, names.begin(), &Parameter::Name);
      throw cont::ErrorUsage(
          fmt::format(R"(no parameter "{}"; {})", name, SuggestNames(name, names, "parameters")));
    }
    CheckValue(*found, text);
  }
  SettleChoices(parameters, settings);
  for (const Parameter& plane : parameters) {
    if (plane.Kind != ParameterKind::Plane) continue;
    const auto normal = settings.find(plane.Parts.at(1).Name);
    if (normal != settings.end() &&
        ParseNumbers(plane.Parts[1], normal->second) == std::vector<Float64>(3, 0)) {
      Refuse(plane.Parts[1], normal->second, "a plane's normal cannot be zero");
    }
  }
}

}  // namespace vizlet::plugin
