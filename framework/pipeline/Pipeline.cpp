#include <vizlet/pipeline/Pipeline.h>

#include <algorithm>

#include <fmt/core.h>

namespace vizlet::pipeline {

Step ParseStep(const std::vector<std::string>& words) {
  if (words.empty()) throw cont::ErrorUsage("a filter's name is needed after -f");
  Step step{words.front()};
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    const std::size_t equals = word->find('=');
    if (equals == std::string::npos)
      throw cont::ErrorUsage(
          fmt::format(R"({}: "{}" is not a setting; write KEY=VALUE)", step.Filter, *word));
    if (!step.Values.emplace(word->substr(0, equals), word->substr(equals + 1)).second) {
      throw cont::ErrorUsage(fmt::format(R"({}: "{}" is set twice; write a list like 1,2,3)", step.Filter,
                                         word->substr(0, equals)));
    }
  }
  return step;
}

void CheckSteps(const plugin::Registry& registry, const std::vector<Step>& steps, bool hasInput) {
  for (const Step& step : steps) {
    const auto filter = registry.GetFilter(step.Filter);
    try {
      plugin::CheckSettings(filter->Parameters, step.Values);
      if (filter->IsSource() && hasInput)
        throw cont::ErrorUsage("a source makes its own data, so it comes first and takes no input file");
      if (!filter->IsSource() && !hasInput)
        throw cont::ErrorUsage("there is no input; name a file, or put a source first");
    } catch (cont::Error& error) {
      error.AddContext(step.Filter);
      throw;
    }
    hasInput = true;
  }
}

Pipeline::Pipeline(const plugin::Registry& registry, Results results, InputReader readInput)
    : registry_(&registry), results_(results), readInput_(std::move(readInput)) {}

void Pipeline::SetInput(cont::DataTree input) {
  input_ = std::move(input);
  kept_.clear();
}

PipelineResult Pipeline::Run(const std::vector<Step>& steps,
                             const std::function<void(std::size_t)>& starting) {
  PipelineResult result{results_ == Results::Keep ? input_ : std::exchange(input_, {}), {}};
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const auto filter = registry_->GetFilter(steps[index].Filter);
    const auto isCurrent = [this](const std::shared_ptr<const void>& used) {
      return registry_->IsCurrent(used.get());
    };
    if (index >= kept_.size() || kept_[index].Code != filter || kept_[index].Values != steps[index].Values ||
        !std::ranges::all_of(kept_[index].Result.Used, isCurrent)) {
      kept_.resize(std::min(index, kept_.size()));
      if (starting) starting(index);
      kept_.push_back({filter, steps[index].Values,
                       RunFilter(*registry_, *filter, steps[index].Values, result.Output, readInput_)});
    }
    const StepResult& done = results_ == Results::Keep ? kept_[index].Result : kept_.back().Result;
    result.Output = done.Output;
    result.Reports.push_back(done.Report);
    result.Used.insert(result.Used.end(), done.Used.begin(), done.Used.end());
    if (results_ == Results::Drop) kept_.clear();
  }
  return result;
}

}  // namespace vizlet::pipeline
