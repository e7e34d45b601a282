#include <vizlet/pipeline/SeriesRunner.h>

#include <vizlet/pipeline/Shares.h>
#include <vizlet/plugin/ErrorNoField.h>

namespace vizlet::pipeline {

SeriesRunner::SeriesRunner(const plugin::Registry& registry, std::vector<Step> steps, cont::TimeSeries input,
                           InputReader readInput)
    : registry_(&registry),
      steps_(std::move(steps)),
      input_(std::move(input)),
      readInput_(std::move(readInput)) {}

PipelineResult SeriesRunner::Run(std::size_t timeStep, const std::function<void(std::size_t)>& starting) {
  return RunFirst(steps_.size(), timeStep, starting);
}

PipelineResult SeriesRunner::RunFirst(std::size_t count, std::size_t timeStep,
                                      const std::function<void(std::size_t)>& starting) {
  PipelineResult result{input_.Read(timeStep), {}};
  bool isEmptied = false;
  for (std::size_t index = 0; index < count; ++index) {
    const Step& step = steps_[index];
    StepReport& report = result.Reports.emplace_back(StepReport{step.Filter, GetCurrentDeviceName()});
    if (isEmptied) continue;
    if (starting) starting(index);
    try {
      StepResult done =
          RunFilter(*registry_, *registry_->GetFilter(step.Filter), step.Values, result.Output, readInput_);
      result.Output = std::move(done.Output);
      report = std::move(done.Report);
      result.Used.insert(result.Used.end(), done.Used.begin(), done.Used.end());
    } catch (const plugin::ErrorNoField&) {
      if (!keepsCells_.contains(index)) keepsCells_.emplace(index, TryElsewhere(index, timeStep));
      const std::optional<bool> keepsCells = keepsCells_.at(index);
      if (!keepsCells) throw;
      isEmptied = !*keepsCells;
      report.Notes.emplace_back(isEmptied ? "time steps that lack its field give an empty result"
                                          : "time steps that lack its field are left as they are");
      if (isEmptied)
        result.Output = result.Output.MapLeaves(
            [](const cont::DataSet&) { return cont::DataSet(cont::CellSetExplicit<>(), {}); });
    }
  }
  return result;
}

std::optional<bool> SeriesRunner::TryElsewhere(std::size_t index, std::size_t lacking) {
  // From the end, since a field more often starts late than ends early.
  for (std::size_t timeStep = input_.GetNumberOfSteps(); timeStep-- > 0;) {
    if (timeStep == lacking) continue;
    const cont::DataTree input = RunFirst(index, timeStep, {}).Output;
    try {
      const Step& step = steps_[index];
      const StepReport report =
          RunFilter(*registry_, *registry_->GetFilter(step.Filter), step.Values, input, readInput_).Report;
      const cont::Piece whole = CountWhole(input);
      return whole.Points == report.Points && whole.Cells == report.Cells;
    } catch (const plugin::ErrorNoField&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace vizlet::pipeline
