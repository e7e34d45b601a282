#include <vizlet/pipeline/Step.h>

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

bool Step::operator==(const Step&) const = default;

}  // namespace vizlet::pipeline
