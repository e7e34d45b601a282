// What it takes to run each built-in filter on a mesh with the fields `scalar`, `vector`, `tensor` and
// `weight`.
#pragma once

#include <map>
#include <set>

#include "support/BuiltInFilters.h"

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
      {"components", {{"field", "vector"}}},
      {"difference", {{"other", "sheet"}, {"tolerance", "9"}}},
      {"distance", {{"to", "sheet"}}},
      {"extract-cells", {{"low", "-2,-2,-2"}, {"high", "0.5,2,2"}}},
      {"isovolume", {{"min", "-0.4"}, {"max", "0.6"}}},
      {"keep-fields", {{"fields", "scalar,*Id"}}},
      {"koch", {{"iterations", "1"}}},
      {"magnitude", {{"field", "vector"}}},
      {"rename-field", {{"field", "scalar"}, {"name", "renamed"}}},
      {"resample", {{"size", "12"}}},
      {"select", {{"where", "scalar>-0.9"}}},
      {"threshold", {{"min", "-0.9"}}}};
  const auto found = needed.find(filter);
  return found != needed.end() ? found->second : plugin::Settings{};
}

/// Whether a filter has no meaning for one of the `MakeMeshKinds`, a `table`, `blocks` or `pieces`.
inline bool MayRefuse(const std::string& filter, const std::string& kind) {
  using Names = std::set<std::string>;
  const Names lines{"line grid", "lines"};
  const Names loose{"bare points", "vertices"};
  const Names faces{"flat grid", "Lagrange triangles", "polygons", "strips", "triangles"};
  const Names grids{"curvilinear", "flat grid", "line grid", "mirrored", "rectilinear", "rotated", "uniform"};
  const Names takeTables{"extract-block",        "histogram",   "keep-fields", "rename-field", "statistics",
                         "statistics-over-time", "time-average"};
  if (kind == "table") return !takeTables.contains(filter);
  if (kind == "empty") return false;
  if (Names{"decimate", "normals", "smooth"}.contains(filter))
    return !faces.contains(kind) && !lines.contains(kind) && !loose.contains(kind);
  if (filter == "koch") return !lines.contains(kind) && kind != "triangles" && kind != "polygons";
  if (filter == "force") return !faces.contains(kind) && !loose.contains(kind) && kind != "line grid";
  if (filter == "streamlines" || filter == "pathlines") return lines.contains(kind) || loose.contains(kind);
  if (filter == "sub-grid") return !grids.contains(kind);
  return filter == "tubes" && !lines.contains(kind) && kind != "all dimensions" && kind != "blocks";
}

}  // namespace vizlet::test
