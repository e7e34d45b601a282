#include <vizlet/plugin/Needs.h>
#include <vizlet/plugin/Plugin.h>

#include "Reshape.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::reshape;
  for (const auto declare : {TriangulateFilter, TransformFilter, ReflectFilter, MergePointsFilter,
                             MergeBlocksFilter, ConnectivityFilter, SmoothFilter, DecimateFilter})
    plugin.AddFilter(CarryingOtherFields(declare()));
  // One looks for normals among all the fields, and the other renames some.
  for (const auto declare : {WarpFilter, CellCentersFilter}) plugin.AddFilter(declare());
}
