#pragma once

#include "converters/build/Common.h"

class vtkHyperTreeGrid;

namespace vizlet::converters::detail {

/// The leaves of a hyper tree grid that are not masked, as lines, pixels or voxels that share their corners.
DataSet CopyHyperTreeLeaves(vtkHyperTreeGrid& grid);

}  // namespace vizlet::converters::detail
