#pragma once

#include "converters/detail/Common.h"

namespace vizlet::converters::detail {

/// What a format makes of several blocks: one mesh, or one with a piece for each.
enum class BlocksAs { OneMesh, Pieces };

/// A tree as the one data set that a file without blocks holds.
DataSet FitInOneDataSet(const DataTree& tree, FileOutput& output, BlocksAs blocks = BlocksAs::OneMesh);

/// The same tree with vertices, lines, polygons and strips alone, by the `surface` and `triangulate`
/// filters where it has other cells.
DataTree FitInPolygonal(const plugin::Registry& registry, const DataTree& tree, FileOutput& output);

/// The result of a filter that takes no parameters.
DataSet ApplyFilter(const plugin::Registry& registry, const std::string& name, const DataSet& data);

/// Reports that a field is written without being the active one for `role`.
void LoseRole(const Field& field, FieldRole role, FileOutput& output);

}  // namespace vizlet::converters::detail
