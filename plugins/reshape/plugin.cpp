#include <vizlet/plugin/Plugin.h>

#include "triangulate/Triangulate.h"

VIZLET_PLUGIN(plugin) { plugin.AddFilter(vizlet::reshape::TriangulateFilter()); }
