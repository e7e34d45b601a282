#pragma once

#include "converters/detail/Common.h"

namespace vizlet::converters::detail {

/// A tree as the one data set that a file without blocks holds.
DataSet FitInOneDataSet(const DataTree& tree, FileOutput& output);

/// The same as vertices, lines, polygons and strips, by the `surface` and `triangulate` filters where
/// it has other cells.
DataSet FitInPolygonal(const plugin::Registry& registry, const DataTree& tree, FileOutput& output);

/// The result of a filter that takes no parameters.
DataSet ApplyFilter(const plugin::Registry& registry, const std::string& name, const DataSet& data);

/// Reports that a field is written without being the active one for `role`.
void LoseRole(const Field& field, FieldRole role, FileOutput& output);

}  // namespace vizlet::converters::detail
