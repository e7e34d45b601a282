// What it takes to run each built-in filter on a mesh with the fields `scalar`, `vector`, `tensor` and
// `weight`.
#pragma once

#include <algorithm>
#include <map>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"

namespace vizlet::test {

/// The names of the filters that take an input.
inline std::vector<std::string> ListBuiltInFilters() {
  std::vector<std::string> names;
  for (const auto& filter : GetBuiltIns().GetFilters()) {
    if (!filter->IsSource()) names.push_back(filter->Name);
  }
  return names;
}

/// The settings that a filter has no default for, or that give it something to do.
inline plugin::Settings GetNeededSettings(const std::string& filter) {
  static const std::map<std::string, plugin::Settings> needed{
      {"calculator", {{"expression", "scalar * mag(vector) + x"}}},
      {"extract-block", {{"blocks", "0"}}},
      {"extract-cells", {{"low", "-2,-2,-2"}, {"high", "0.5,2,2"}}},
      {"isovolume", {{"min", "-0.4"}, {"max", "0.6"}}},
      {"keep-fields", {{"fields", "scalar,*Id"}}},
      {"koch", {}},
      {"rename-field", {{"field", "scalar"}, {"name", "renamed"}}},
      {"threshold", {{"min", "-0.9"}}}};
  const auto found = needed.find(filter);
  return found != needed.end() ? found->second : plugin::Settings{};
}

/// Whether a filter has no meaning for one of the `MakeMeshKinds`, a `table`, `blocks` or `pieces`.
inline bool MayRefuse(const std::string& filter, const std::string& kind) {
  return kind == "table" && filter.empty();
}

}  // namespace vizlet::test
