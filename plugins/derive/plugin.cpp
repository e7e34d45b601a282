#include "Derive.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::derive;
  for (const auto declare : {CellToPointFilter, GradientFilter, PointToCellFilter})
    plugin.AddFilter(declare());
  if constexpr (!vizlet::cont::IsCudaTwin) {
    for (const auto declare :
         {CalculatorFilter, CellSizeFilter, ComponentsFilter, ElevationFilter, KeepFieldsFilter,
          MagnitudeFilter, MeshQualityFilter, NormalsFilter, RenameFieldFilter, TensorInvariantsFilter})
      plugin.AddFilter(declare());
  }
}
