#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// What a format makes of several blocks: one mesh, one with a piece for each, or one in which a cell field
/// already tells them apart.
enum class BlocksAs { OneMesh, Pieces, NamedParts };

/// A tree as the one data set that a file without blocks holds.
VIZLET_EXPORT DataSet FitInOneDataSet(const DataTree& tree, FileOutput& output,
                                      BlocksAs blocks = BlocksAs::OneMesh);

/// Whether any cell has three dimensions.
VIZLET_EXPORT bool HasSolids(const DataSet& data);

/// The same tree with vertices, lines, polygons and strips alone, by the `surface` and `triangulate`
/// filters where it has other cells.
VIZLET_EXPORT DataTree FitInPolygonal(const plugin::Registry& registry, const DataTree& tree,
                                      FileOutput& output);

/// The result of a filter that takes no parameters.
VIZLET_EXPORT DataTree ApplyFilter(const plugin::Registry& registry, const std::string& name,
                                   const DataTree& tree);

/// Reports that a field is written without its units and the names of its components, if it has any.
VIZLET_EXPORT void LoseLabels(const Field& field, FileOutput& output);

/// Reports that a field is written without being the active one for `role`.
VIZLET_EXPORT void LoseRole(const Field& field, FieldRole role, FileOutput& output);

}  // namespace vizlet::converters::detail
