#include <vizlet/plugin/Plugin.h>

#include "Derive.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::derive;
  for (const auto declare :
       {CalculatorFilter, CellSizeFilter, CellToPointFilter, ComponentsFilter, ElevationFilter,
        GradientFilter, KeepFieldsFilter, MagnitudeFilter, MeshQualityFilter, NormalsFilter,
        PointToCellFilter, RenameFieldFilter, TensorInvariantsFilter})
    plugin.AddFilter(declare());
}
