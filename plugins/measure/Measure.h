// The filters that measure data, most of them as a few numbers.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::measure {

/// Each declares the filter of its name.
plugin::Filter DifferenceFilter();
plugin::Filter DistanceFilter();
plugin::Filter ForceFilter();
plugin::Filter HistogramFilter();
plugin::Filter IntegrateFilter();
plugin::Filter ProbeFilter();
plugin::Filter ResampleFilter();
plugin::Filter SampleLineFilter();
plugin::Filter StatisticsFilter();
plugin::Filter StatisticsOverTimeFilter();
plugin::Filter TimeAverageFilter();

}  // namespace vizlet::measure
