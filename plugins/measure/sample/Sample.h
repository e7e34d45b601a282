// The filters that read a mesh's fields at given places.
#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::measure {

/// The `probe`, `sample-line` and `resample` filters.
plugin::Filter ProbeFilter();
plugin::Filter SampleLineFilter();
plugin::Filter ResampleFilter();

}  // namespace vizlet::measure
