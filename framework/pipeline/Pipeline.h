#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <vizlet/pipeline/RunFilter.h>

namespace vizlet::pipeline {

/// One filter with its settings.
struct Step {
  std::string Filter;
  plugin::Settings Values = {};

  bool operator==(const Step&) const = default;
};

/// Reads the words after one `-f`: a filter's name, then `KEY=VALUE` for each setting. Throws `ErrorUsage`.
VIZLET_EXPORT Step ParseStep(const std::vector<std::string>& words);

/// Checks all that can be checked before the input is read: names, values, and that a source comes first
/// exactly when there is no input. Throws `ErrorUsage`.
VIZLET_EXPORT void CheckSteps(const plugin::Registry& registry, const std::vector<Step>& steps,
                              bool hasInput);

struct PipelineResult {
  cont::DataTree Output;
  /// One for each step.
  std::vector<StepReport> Reports;
  /// What `StepResult::Used` has for all of them.
  std::vector<std::shared_ptr<const void>> Used = {};
};

/// Runs filters one after the other. The command line and the window both go through it.
class VIZLET_EXPORT Pipeline {
public:
  /// With `Keep`, each step's result is kept, and a later run redoes only the steps from the first whose
  /// settings or code have changed. With `Drop`, data is freed as soon as the next step has used it, and
  /// the input is good for one run.
  enum class Results { Drop, Keep };

  explicit Pipeline(const plugin::Registry& registry, Results results = Results::Drop,
                    InputReader readInput = {});

  /// Sets the data that the first step gets, and drops what was kept.
  void SetInput(cont::DataTree input);

  /// Runs the steps. `starting` is called with the index of each that is not kept, before it runs.
  PipelineResult Run(const std::vector<Step>& steps, const std::function<void(std::size_t)>& starting = {});

private:
  struct Kept {
    std::shared_ptr<const plugin::Filter> Code;
    plugin::Settings Values;
    StepResult Result;
  };

  const plugin::Registry* registry_;
  Results results_;
  InputReader readInput_;
  cont::DataTree input_;
  std::vector<Kept> kept_;
};

}  // namespace vizlet::pipeline
