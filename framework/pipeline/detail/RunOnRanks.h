#pragma once

#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/plugin/detail/FilterRun.h>

namespace vizlet::pipeline::detail {

/// Runs a filter on what this rank has, as one process does. `adjust` may change the run before it starts.
using RunHere = std::function<StepResult(const plugin::Filter& filter, const cont::TimeSeries& input,
                                         const std::function<void(plugin::detail::FilterRun&)>& adjust)>;

/// `RunFilterOverTime` as a collective, from shares to shares. The report is that of the whole, on every
/// rank.
StepResult RunOnRanks(const plugin::Filter& filter, const plugin::Settings& settings,
                      const cont::TimeSeries& series, const RunHere& runHere);

}  // namespace vizlet::pipeline::detail
