// Makes a table: a data set without a mesh, whose columns are its whole-data-set fields.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// Adds a column of numbers, `Vec`s or text to a table.
template <typename T>
void AddColumn(DataSet& table, const std::string& name, std::vector<T> values) {
  if constexpr (std::same_as<T, std::string>) {
    table.AddField(name, Field::Association::WholeDataSet, UnknownArrayHandle(std::move(values)));
  } else {
    table.AddField(name, Field::Association::WholeDataSet, make_ArrayHandleMove(std::move(values)));
  }
}

/// The same with `value(row)` for each of `rows`.
template <typename Row, std::invocable<const Row&> Value>
void AddColumn(DataSet& table, const std::string& name, const std::vector<Row>& rows, const Value& value) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<Value, const Row&>>> values;
  values.reserve(rows.size());
  for (const Row& row : rows) values.push_back(std::invoke(value, row));
  AddColumn(table, name, std::move(values));
}

}  // namespace vizlet::cont
