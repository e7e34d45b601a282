#pragma once

#include <string>
#include <vector>

#include <vizlet/pipeline/RunFilter.h>

namespace vizlet::pipeline {

/// One filter with its settings.
struct VIZLET_EXPORT Step {
  std::string Filter;
  plugin::Settings Values = {};

  bool operator==(const Step&) const;
};

/// Reads the words after one `-f`: a filter's name, then `KEY=VALUE` for each setting. Throws `ErrorUsage`.
VIZLET_EXPORT Step ParseStep(const std::vector<std::string>& words);

/// Checks all that can be checked before the input is read: names, values, and that a source comes first
/// exactly when there is no input. Throws `ErrorUsage`.
VIZLET_EXPORT void CheckSteps(const plugin::Registry& registry, const std::vector<Step>& steps,
                              bool hasInput);

}  // namespace vizlet::pipeline
