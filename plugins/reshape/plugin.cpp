#include <vizlet/plugin/Plugin.h>

#include "Reshape.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::reshape;
  for (const auto& filter :
       {TriangulateFilter(), WarpFilter(), TransformFilter(), ReflectFilter(), MergePointsFilter(),
        MergeBlocksFilter(), ConnectivityFilter(), SmoothFilter(), DecimateFilter(), CellCentersFilter()})
    plugin.AddFilter(filter);
}
