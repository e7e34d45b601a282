#include <vizlet/plugin/Plugin.h>

#include "Measure.h"

VIZLET_PLUGIN(plugin) { plugin.AddFilter(vizlet::measure::IntegrateFilter()); }
