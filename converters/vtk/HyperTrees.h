#pragma once

#include "converters/build/Common.h"

class vtkHyperTreeGrid;

namespace vizlet::converters::detail {

/// The leaves of a hyper tree grid that are not masked, as lines, pixels or voxels that share their corners.
DataSet CopyHyperTreeLeaves(vtkHyperTreeGrid& grid);

/// Reads a .htg file, with VTK's reader.
DataTree ReadHyperTrees(const std::string& path);

}  // namespace vizlet::converters::detail
