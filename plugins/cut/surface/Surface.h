#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::cut {

/// The `surface` filter.
plugin::Filter SurfaceFilter();

}  // namespace vizlet::cut
