#pragma once

#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/plugin/Loader.h>
#include <vizlet/trials/TrialMeshes.h>

namespace vizlet::test {

/// The plugins that come with Vizlet, and none of the user's.
inline const plugin::Registry& GetBuiltIns() {
  static plugin::Registry registry;
  static const plugin::Registry::Warnings loaded = registry.Load(plugin::GetBuiltInPluginFolder());
  return registry;
}

/// What every second input holds.
inline cont::DataTree ReadSecondInput(const std::string&) { return trials::MakeSecondInput(); }

inline pipeline::StepResult RunAsGiven(const plugin::Filter& filter, const plugin::Settings& settings,
                                       const cont::DataTree& input) {
  return pipeline::RunFilter(GetBuiltIns(), filter, settings, input, ReadSecondInput);
}

/// The programs of `tests/gpu` run the same tests through another.
inline auto* FilterRunner = &RunAsGiven;

inline pipeline::StepResult RunBuiltIn(const std::string& filter, const plugin::Settings& settings,
                                       const cont::DataTree& input = {}) {
  return FilterRunner(*GetBuiltIns().GetFilter(filter), settings, input);
}

/// The result of a filter that gives one data set.
inline cont::DataSet Filtered(const std::string& filter, const plugin::Settings& settings,
                              const cont::DataTree& input = {}) {
  return RunBuiltIn(filter, settings, input).Output.Leaf.value();
}

}  // namespace vizlet::test
