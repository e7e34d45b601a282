#include <vizlet/plugin/Plugin.h>

#include "contour/Contour.h"
#include "surface/Surface.h"

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter(vizlet::cut::ContourFilter());
  plugin.AddFilter(vizlet::cut::SurfaceFilter());
}
