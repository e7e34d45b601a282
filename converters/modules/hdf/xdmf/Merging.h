// FEniCS and meshio write one mesh as several grids: the mesh itself, each function, and each set of tags.
// Left as blocks, they would count twice in an integral, and no filter would see two of their fields.
#pragma once

#include "converters/modules/hdf/xdmf/Outline.h"

namespace vizlet::converters::detail::xdmf {

/// The meshes of the step that was read last, by their <Topology> and <Geometry>.
class MeshCache {
public:
  DataSet Read(ItemReader& items, const Node& grid);
  /// Forgets the meshes that were not read since the call before.
  void EndStep() { earlier_ = std::exchange(current_, {}); }

private:
  std::map<std::array<const Node*, 2>, DataSet> earlier_;
  std::map<std::array<const Node*, 2>, DataSet> current_;
};

/// A data set for each of the uniform grids, except that grids with the same cells and points, and with
/// different fields, are one. The tags of some of a mesh's cells are a field of that mesh, and NaN elsewhere.
std::vector<DataTree> ReadMerged(ItemReader& items, MeshCache& meshes, std::span<const Shown> grids,
                                 const DataRequest& request);

}  // namespace vizlet::converters::detail::xdmf
