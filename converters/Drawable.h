#pragma once

#include <string>
#include <vector>

#include <vizlet/plugin/Registry.h>

namespace vizlet::converters {

/// What a renderer can take of each block: vertices, lines, triangles and quadrilaterals, made by the
/// registry's `surface` and `triangulate` filters, whose notes are added to `notes`. Points that have no
/// cells at all become vertices. Ghosts, tables and empty blocks are left out.
std::vector<cont::DataSet> MakeDrawable(const plugin::Registry& registry, const cont::DataTree& tree,
                                        std::vector<std::string>& notes);

}  // namespace vizlet::converters
