#pragma once

#include <map>

#include <vizlet/pipeline/Pipeline.h>

namespace vizlet::pipeline {

/// Runs filters on one time step of a series after another. A field may start late or end early. Where a time
/// step lacks one that another has, a filter that keeps its input's cells is skipped, and any other gives an
/// empty mesh; its report has a note. A field that no time step has is an error, as ever.
class VIZLET_EXPORT SeriesRunner {
public:
  /// None of `steps` may be one that takes all the time steps at once.
  SeriesRunner(const plugin::Registry& registry, std::vector<Step> steps, cont::TimeSeries input,
               InputReader readInput = {});

  /// `starting` is called with the index of each of `steps` before it runs. Other time steps may be read.
  PipelineResult Run(std::size_t timeStep, const std::function<void(std::size_t)>& starting = {});

private:
  PipelineResult RunFirst(std::size_t count, std::size_t timeStep,
                          const std::function<void(std::size_t)>& starting);
  /// Tries a filter on the other time steps, and says whether it keeps the cells; nothing if none has its
  /// fields.
  std::optional<bool> TryElsewhere(std::size_t index, std::size_t lacking);

  const plugin::Registry* registry_;
  std::vector<Step> steps_;
  cont::TimeSeries input_;
  InputReader readInput_;
  /// What `TryElsewhere` has found for each filter.
  std::map<std::size_t, std::optional<bool>> keepsCells_;
};

}  // namespace vizlet::pipeline
