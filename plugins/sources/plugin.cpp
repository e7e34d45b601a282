#include "Sources.h"

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter(vizlet::sources::GyroidSource());
  plugin.AddFilter(vizlet::sources::FlowSource());
  plugin.AddFilter(vizlet::sources::BracketSource());
}
