#pragma once

#include <vizlet/pipeline/Pipeline.h>

namespace vizlet::pipeline {

/// Whether one of the steps takes all the time steps at once, so that the result has no time.
VIZLET_EXPORT bool TakesAllTimeSteps(const plugin::Registry& registry, const std::vector<Step>& steps);

/// Runs steps on a time series. Those before one that takes all the time steps run for each as it is asked
/// for, and their reports give the sum of their times; without such a step, all run on the first. `starting`
/// is called with the index of a step before each of its runs.
VIZLET_EXPORT PipelineResult RunOverTime(const plugin::Registry& registry, const std::vector<Step>& steps,
                                         const cont::TimeSeries& input, const InputReader& readInput = {},
                                         const std::function<void(std::size_t)>& starting = {});

}  // namespace vizlet::pipeline
