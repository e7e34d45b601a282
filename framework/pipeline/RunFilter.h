#pragma once

#include <functional>
#include <string>
#include <vector>

#include <vizlet/cont/device/Memory.h>
#include <vizlet/plugin/Registry.h>
#include <vizlet/plugin/Settings.h>

namespace vizlet::pipeline {

/// Gives the data that the text of an input parameter names.
using InputReader = std::function<cont::DataTree(const std::string& path)>;

/// What a filter has taken from the data of one time step, and takes again at the others. What the
/// filters that it calls have taken is there too, under names with a `/`.
struct HeldDefaults {
  /// Fields, levels and shapes that the user left out. A constant field settles no level, and an empty mesh
  /// no shape.
  plugin::Settings Values = {};
  /// The numbers of `Arguments::HoldThroughTime`.
  std::map<std::string, Float64> Numbers = {};

  void VisitMembers(auto& visit) { visit(Values, Numbers); }
};

/// What one step did.
struct StepReport {
  std::string Name;
  /// "serial", "threads" or "cuda".
  std::string Device;
  Float64 Milliseconds = 0;
  /// The size of the step's result.
  Id Points = 0;
  Id Cells = 0;
  /// The value that each parameter had, defaults included.
  plugin::Settings Values = {};
  /// What the filter wants the user to know.
  std::vector<std::string> Notes = {};
  /// What this process moved to the GPU and back meanwhile.
  cont::Transfers Moved = {};
  HeldDefaults Held = {};
};

struct StepResult {
  cont::DataTree Output;
  StepReport Report;
  /// The filters, worklets and tags that the filter called by name. The output is stale once one is reloaded.
  std::vector<std::shared_ptr<const void>> Used = {};
};

/// A filter has returned a mesh that is not valid, which is a mistake in its code.
struct VIZLET_EXPORT ErrorBadResult : cont::ErrorFilterExecution {
  using ErrorFilterExecution::ErrorFilterExecution;
};

/// The command line's name for the device that work on this thread runs on.
VIZLET_EXPORT std::string GetCurrentDeviceName();

/// Applies a filter to every block of `input`. Whatever goes wrong is thrown as a `cont::Error` that
/// starts with the filter's name. Messages call the input by its tree's name, which the output keeps.
/// Where work goes to the GPU, the filter's twin runs; one that has none runs on threads, with a note.
VIZLET_EXPORT StepResult RunFilter(const plugin::Registry& registry, const plugin::Filter& filter,
                                   const plugin::Settings& settings, const cont::DataTree& input,
                                   const InputReader& readInput = {});

/// The same for a filter with `RunOverTime`, whose settings are checked against the first step. `RunFilter`
/// gives such a filter a series of one step. `held` is from the report of another time step.
VIZLET_EXPORT StepResult RunFilterOverTime(const plugin::Registry& registry, const plugin::Filter& filter,
                                           const plugin::Settings& settings, const cont::TimeSeries& input,
                                           const InputReader& readInput = {}, const HeldDefaults& held = {});

}  // namespace vizlet::pipeline
