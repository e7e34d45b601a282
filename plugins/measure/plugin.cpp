#include "Measure.h"

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter(vizlet::measure::IntegrateFilter());
  plugin.AddFilter(DroppingOtherFields(vizlet::measure::ForceFilter()));
  plugin.AddFilter(vizlet::measure::DifferenceFilter());
  plugin.AddFilter(CarryingOtherFields(vizlet::measure::DistanceFilter()));
  plugin.AddFilter(vizlet::measure::ProbeFilter());
  plugin.AddFilter(vizlet::measure::SampleLineFilter());
  plugin.AddFilter(vizlet::measure::ResampleFilter());
  plugin.AddFilter(DroppingOtherFields(vizlet::measure::HistogramFilter()));
  plugin.AddFilter(DroppingOtherFields(vizlet::measure::StatisticsFilter()));
  plugin.AddFilter(DroppingOtherFields(vizlet::measure::StatisticsOverTimeFilter()));
  plugin.AddFilter(vizlet::measure::TimeAverageFilter());
}
