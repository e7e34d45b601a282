#include "Derive.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::derive;
  for (const auto declare : {CellToPointFilter, PointToCellFilter}) plugin.AddFilter(declare());
  plugin.AddFilter(CarryingOtherFields(GradientFilter()));
  if constexpr (!vizlet::cont::IsCudaTwin) {
    for (const auto declare : {CellSizeFilter, ComponentsFilter, ElevationFilter, MagnitudeFilter,
                               MeshQualityFilter, NormalsFilter, TensorInvariantsFilter})
      plugin.AddFilter(CarryingOtherFields(declare()));
    for (const auto declare : {CalculatorFilter, KeepFieldsFilter, RenameFieldFilter})
      plugin.AddFilter(declare());
  }
}
