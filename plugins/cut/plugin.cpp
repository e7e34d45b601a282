#include <vizlet/plugin/Plugin.h>

#include "contour/Contour.h"

VIZLET_PLUGIN(plugin) { plugin.AddFilter(vizlet::cut::ContourFilter()); }
