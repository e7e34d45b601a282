#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataSet.h>
#include <vizlet/core/Text.h>

namespace vizlet::measure {

/// Adds a column of numbers, `Vec`s or text to a table.
template <typename T>
void AddColumn(cont::DataSet& table, const std::string& name, std::vector<T> values) {
  if constexpr (std::same_as<T, std::string>) {
    table.AddField(name, cont::Field::Association::WholeDataSet, cont::UnknownArrayHandle(std::move(values)));
  } else {
    table.AddField(name, cont::Field::Association::WholeDataSet,
                   cont::make_ArrayHandleMove(std::move(values)));
  }
}

/// The same with `value(row)` for each of `rows`.
template <typename Row, std::invocable<const Row&> Value>
void AddColumn(cont::DataSet& table, const std::string& name, const std::vector<Row>& rows,
               const Value& value) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<Value, const Row&>>> values;
  values.reserve(rows.size());
  for (const Row& row : rows) values.push_back(std::invoke(value, row));
  AddColumn(table, name, std::move(values));
}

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
