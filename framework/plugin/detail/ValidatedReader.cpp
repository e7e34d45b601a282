#include <vizlet/plugin/detail/ValidatedReader.h>

#include <cmath>

#include <fmt/core.h>

#include <vizlet/cont/Validate.h>

namespace vizlet::plugin::detail {
namespace {

/// Steps are found by bisecting their times, and written under them.
void CheckTimesRise(const std::vector<Float64>& times, const std::string& reader) {
  for (std::size_t step = 0; step < times.size(); ++step) {
    if (!std::isfinite(times[step])) {
      throw cont::ErrorFile(fmt::format("{} gives step {} the time {}, which is not a finite number", reader,
                                        step, times[step]));
    }
    if (step > 0 && times[step] <= times[step - 1]) {
      throw cont::ErrorFile(fmt::format("{} gives step {} the time {}, after {}; times must rise", reader,
                                        step, times[step], times[step - 1]));
    }
  }
}

}  // namespace

decltype(Format::Open) MakeValidatedReader(const Format& format, const std::string& pluginPath) {
  const bool isLoaded = !pluginPath.empty();
  const std::string reader =
      fmt::format(R"(the reader of the format "{}"{})", format.Name, isLoaded ? " in " + pluginPath : "");
  return [open = format.Open, reader, isLoaded](const std::string& path) {
    cont::TimeSeries series = open(path);
    CheckTimesRise(series.Times, reader);
    if (!series.Read) throw cont::ErrorFile(reader + " gives no Read function");
    if (!isLoaded) return series;
    series.Read = [read = std::move(series.Read), reader](std::size_t step) {
      cont::DataTree tree = read(step);
      try {
        cont::Validate(tree);
      } catch (const cont::ErrorBadValue& error) {
        throw cont::ErrorFile(fmt::format("{} gives invalid data: {}", reader, error.what()));
      }
      return tree;
    };
    return series;
  };
}

}  // namespace vizlet::plugin::detail
