#include "Filters.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::cut;
  for (const auto declare :
       {ContourFilter, SliceFilter, ClipFilter, IsovolumeFilter, ThresholdFilter, SurfaceFilter})
    plugin.AddFilter(CarryingOtherFields(declare()));
  if constexpr (!vizlet::cont::IsCudaTwin) {
    for (const auto declare : {FeatureEdgesFilter, ExtractCellsFilter})
      plugin.AddFilter(CarryingOtherFields(declare()));
    for (const auto declare : {ExtractBlockFilter, SubGridFilter}) plugin.AddFilter(declare());
  }
}
