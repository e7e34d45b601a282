#pragma once

#include <vizlet/pipeline/RunFilter.h>

namespace vizlet::pipeline::detail {

/// Has `run` run a filter over time, whose settings are checked against the first step. An optional field
/// that only later steps have is passed on by its name, unchecked.
StepResult RunWithLateFields(const plugin::Filter& filter, const plugin::Settings& settings,
                             const cont::TimeSeries& series,
                             const std::function<StepResult(const plugin::Filter&)>& run);

}  // namespace vizlet::pipeline::detail
