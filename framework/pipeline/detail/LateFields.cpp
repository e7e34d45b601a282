#include <vizlet/pipeline/detail/LateFields.h>

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/plugin/ErrorNoField.h>

namespace vizlet::pipeline::detail {

StepResult RunWithLateFields(const plugin::Filter& filter, const plugin::Settings& settings,
                             const cont::TimeSeries& series,
                             const std::function<StepResult(const plugin::Filter&)>& run) {
  try {
    return run(filter);
  } catch (const plugin::ErrorNoField&) {
    plugin::Filter lenient = filter;
    bool isLate = false;
    for (plugin::Parameter& parameter : lenient.Parameters) {
      const auto given = settings.find(parameter.Name);
      if (parameter.Kind != plugin::ParameterKind::Field || !parameter.Fits.IsOptional ||
          given == settings.end())
        continue;
      for (std::size_t step = series.GetNumberOfSteps(); step-- > 1;) {
        const std::vector<std::string> names = plugin::FindFittingFields(parameter.Fits, series.Read(step));
        if (!comm::AllReduce(std::ranges::count(names, given->second) > 0, std::logical_or())) continue;
        parameter.Kind = plugin::ParameterKind::Text;
        isLate = true;
        break;
      }
    }
    if (!isLate) throw;
    return run(lenient);
  }
}

}  // namespace vizlet::pipeline::detail
