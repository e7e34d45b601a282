#include <vizlet/plugin/Plugin.h>

#include "Koch.h"

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter(vizlet::segments::KochFilter());
  if constexpr (!vizlet::cont::IsCudaTwin) plugin.AddFilter(vizlet::segments::PolygonSource());
}
