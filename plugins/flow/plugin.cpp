#include "Flow.h"

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter(vizlet::flow::StreamlinesFilter());
  if constexpr (!vizlet::cont::IsCudaTwin) {
    plugin.AddFilter(vizlet::flow::PathlinesFilter());
    plugin.AddFilter(vizlet::flow::GlyphsFilter());
    plugin.AddFilter(vizlet::flow::TubesFilter());
  }
}
