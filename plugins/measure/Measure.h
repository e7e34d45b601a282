// The filters that reduce data to a few numbers.
#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::measure {

/// The `integrate` filter.
plugin::Filter IntegrateFilter();

}  // namespace vizlet::measure
