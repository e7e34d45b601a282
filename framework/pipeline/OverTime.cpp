#include <vizlet/pipeline/OverTime.h>

#include <algorithm>
#include <set>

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
  const auto read = [&](std::size_t timeStep) {
    PipelineResult before = run(steps.begin(), overTime, input.Read(timeStep));
    AddUp(before.Reports, reports);
    used.insert(before.Used.begin(), before.Used.end());
    if (starting) starting(reports.size());
    return std::move(before.Output);
  };
  StepResult reduced = RunFilterOverTime(registry, *registry.GetFilter(overTime->Filter), overTime->Values,
                                         {input.Times, read}, readInput);
  reports.push_back(std::move(reduced.Report));
  PipelineResult after = run(overTime + 1, steps.end(), std::move(reduced.Output));
  after.Reports.insert(after.Reports.begin(), reports.begin(), reports.end());
  used.insert(reduced.Used.begin(), reduced.Used.end());
  after.Used.insert(after.Used.end(), used.begin(), used.end());
  return after;
}

}  // namespace vizlet::pipeline
