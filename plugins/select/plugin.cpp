#include "Select.h"

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter(vizlet::selection::SelectFilter());
  plugin.AddFilter(vizlet::selection::HistoryFilter());
}
