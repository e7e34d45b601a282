#pragma once

#include <functional>
#include <set>

#include <vizlet/vizlet.h>

namespace vizlet::measure {

using cont::AddColumn;

/// "points", "cells" or "rows".
inline std::string GetPlaceName(cont::Field::Association place) {
  using enum cont::Field::Association;
  return place == Points ? "points" : place == Cells ? "cells" : "rows";
}

/// Adds `_point`, `_cell` or `_row`, and if need be a number, to each name that an earlier column has.
/// `columns` have a `Name` and a `Place`.
template <typename Column>
void MakeNamesUnique(std::vector<Column>& columns) {
  std::set<std::string> taken;
  for (const Column& column : columns) taken.insert(column.Name);
  for (std::set<std::string> seen; Column & column : columns) {
    if (seen.insert(column.Name).second) continue;
    std::string stem = column.Name + "_" + GetPlaceName(column.Place);
    stem.pop_back();
    column.Name = FindFreeName(stem, [&](const std::string& name) { return taken.contains(name); });
    taken.insert(column.Name);
  }
}

}  // namespace vizlet::measure
