#include <vizlet/pipeline/OverTime.h>

#include <algorithm>
#include <set>

#include <vizlet/comm/Ranks.h>
#include <vizlet/pipeline/SeriesRunner.h>
#include <vizlet/plugin/ErrorNoField.h>
#include <vizlet/plugin/Settings.h>

namespace vizlet::pipeline {
namespace {

auto FindStepOverTime(const plugin::Registry& registry, const std::vector<Step>& steps) {
  return std::ranges::find_if(steps, [&](const Step& step) {
    return static_cast<bool>(registry.GetFilter(step.Filter)->RunOverTime);
  });
}

void AddUp(const std::vector<StepReport>& reports, std::vector<StepReport>& sums) {
  if (sums.empty()) {
    sums = reports;
    return;
  }
  for (std::size_t index = 0; index < reports.size(); ++index) {
    sums[index].Milliseconds += reports[index].Milliseconds;
    for (const std::string& note : reports[index].Notes) {
      if (std::ranges::count(sums[index].Notes, note) == 0) sums[index].Notes.push_back(note);
    }
  }
}

/// The filter as it runs on a series whose first time step lacks a field that `settings` name. If the field
/// is optional and a later time step has it, its name is passed on unchecked.
plugin::Filter AllowLateFields(plugin::Filter filter, const plugin::Settings& settings,
                               const cont::TimeSeries& series) {
  for (plugin::Parameter& parameter : filter.Parameters) {
    const auto given = settings.find(parameter.Name);
    if (parameter.Kind != plugin::ParameterKind::Field || !parameter.Fits.IsOptional ||
        given == settings.end())
      continue;
    for (std::size_t timeStep = series.GetNumberOfSteps(); timeStep-- > 1;) {
      const std::vector<std::string> names = plugin::FindFittingFields(parameter.Fits, series.Read(timeStep));
      if (!comm::AllReduce(std::ranges::count(names, given->second) > 0, std::logical_or())) continue;
      parameter.Kind = plugin::ParameterKind::Text;
      break;
    }
  }
  return filter;
}

}  // namespace

bool TakesAllTimeSteps(const plugin::Registry& registry, const std::vector<Step>& steps) {
  return FindStepOverTime(registry, steps) != steps.end();
}

PipelineResult RunOverTime(const plugin::Registry& registry, const std::vector<Step>& steps,
                           const cont::TimeSeries& input, const InputReader& readInput,
                           const std::function<void(std::size_t)>& starting) {
  const auto run = [&](auto first, auto last, cont::DataTree data) {
    Pipeline pipeline(registry, Pipeline::Results::Drop, readInput);
    pipeline.SetInput(std::move(data));
    return pipeline.Run({first, last}, [&](std::size_t index) {
      if (starting) starting(static_cast<std::size_t>(first - steps.begin()) + index);
    });
  };
  const auto overTime = FindStepOverTime(registry, steps);
  if (overTime == steps.end()) return run(steps.begin(), steps.end(), input.Read(0));

  std::vector<StepReport> reports;
  std::set<std::shared_ptr<const void>> used;
  SeriesRunner earlier(registry, {steps.begin(), overTime}, input, readInput);
  const auto read = [&](std::size_t timeStep) {
    PipelineResult before = earlier.Run(timeStep, starting);
    AddUp(before.Reports, reports);
    used.insert(before.Used.begin(), before.Used.end());
    if (starting) starting(reports.size());
    return std::move(before.Output);
  };
  const auto filter = registry.GetFilter(overTime->Filter);
  const cont::TimeSeries series{input.Times, read};
  StepResult reduced;
  try {
    reduced = RunFilterOverTime(registry, *filter, overTime->Values, series, readInput);
  } catch (const plugin::ErrorNoField&) {
    reduced = RunFilterOverTime(registry, AllowLateFields(*filter, overTime->Values, series),
                                overTime->Values, series, readInput);
  }
  reports.push_back(std::move(reduced.Report));
  PipelineResult after = run(overTime + 1, steps.end(), std::move(reduced.Output));
  after.Reports.insert(after.Reports.begin(), reports.begin(), reports.end());
  used.insert(reduced.Used.begin(), reduced.Used.end());
  after.Used.insert(after.Used.end(), used.begin(), used.end());
  return after;
}

}  // namespace vizlet::pipeline
