#pragma once

#include <optional>
#include <string>
#include <vector>

#include <vizlet/plugin/Registry.h>

namespace vizlet::converters {

/// What a renderer can take of each block: vertices, lines, triangles and quadrilaterals, made by the
/// registry's `surface` and `triangulate` filters, whose notes are added to `notes`. Points that have no
/// cells at all become vertices. Ghosts, tables and empty blocks are left out.
VIZLET_EXPORT std::vector<cont::DataSet> MakeDrawable(const plugin::Registry& registry,
                                                      const cont::DataTree& tree,
                                                      std::vector<std::string>& notes);

/// One block as `MakeDrawable` gives it, with what is needed to draw the mesh's own edges.
struct OutlinedSurface {
  cont::DataSet Surface;
  /// For each cell, bit `i` says that its side from corner `i` on is part of an edge of the mesh, and
  /// `FirstNodeBit << i` that corner `i` is a node. Empty if all are.
  cont::ArrayHandle<UInt8> Outlines = {};
};
inline constexpr unsigned FirstNodeBit = 16;

/// Unset if the leaf `block` has nothing to draw. The faces of curved cells follow their shape functions, as
/// finely as about `mostFacets` allow.
VIZLET_EXPORT std::optional<OutlinedSurface> MakeOutlinedSurface(const plugin::Registry& registry,
                                                                 const cont::DataTree& block, Id mostFacets,
                                                                 std::vector<std::string>& notes);

/// Whether a drawable surface is all faces, and has no normals at its points.
VIZLET_EXPORT bool LacksNormals(const cont::DataSet& surface);

/// Such a surface with normals that are smooth but for sharp edges, where points are doubled.
VIZLET_EXPORT cont::DataSet WithNormals(const plugin::Registry& registry, const cont::DataSet& surface);

/// One uniform grid with every numeric field on its points. Other data than such a grid is resampled, which
/// is noted; its fields are then floating-point numbers, and NaN outside the cells.
VIZLET_EXPORT cont::DataSet MakeVolume(const plugin::Registry& registry, const cont::DataTree& tree,
                                       std::vector<std::string>& notes);

}  // namespace vizlet::converters
