#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::segments {

/// The `koch` filter, and the `polygon` source that gives it something to work on.
plugin::Filter KochFilter();
plugin::Filter PolygonSource();

}  // namespace vizlet::segments
