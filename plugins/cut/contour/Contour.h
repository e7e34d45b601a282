#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::cut {

/// The `contour` filter.
plugin::Filter ContourFilter();

}  // namespace vizlet::cut
