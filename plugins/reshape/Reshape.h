#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::reshape {

/// Each declares the filter of its name.
plugin::Filter CellCentersFilter();
plugin::Filter ConnectivityFilter();
plugin::Filter DecimateFilter();
plugin::Filter MergeBlocksFilter();
plugin::Filter MergePointsFilter();
plugin::Filter ReflectFilter();
plugin::Filter SmoothFilter();
plugin::Filter TransformFilter();
plugin::Filter TriangulateFilter();
plugin::Filter WarpFilter();

}  // namespace vizlet::reshape
