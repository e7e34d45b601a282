#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// Each declares the filter of its name.
plugin::Filter ClipFilter();
plugin::Filter ContourFilter();
plugin::Filter ExtractBlockFilter();
plugin::Filter ExtractCellsFilter();
plugin::Filter FeatureEdgesFilter();
plugin::Filter IsovolumeFilter();
plugin::Filter SliceFilter();
plugin::Filter SubGridFilter();
plugin::Filter SurfaceFilter();
plugin::Filter ThresholdFilter();

}  // namespace vizlet::cut
