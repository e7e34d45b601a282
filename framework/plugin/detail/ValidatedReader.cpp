#include <vizlet/plugin/detail/ValidatedReader.h>

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include <vizlet/cont/data/Validate.h>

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

/// The short way to read: each step whole, whatever is asked for.
decltype(Format::OpenReader) AdaptOpen(const decltype(Format::Open)& open) {
  return [open](const std::string& path, const Settings&) {
    cont::TimeSeries series = open(path);
    FileReader file{std::move(series.Times)};
    if (series.Read)
      file.Read = [read = std::move(series.Read)](std::size_t step, const DataRequest&) {
        return read(step);
      };
    return file;
  };
}

}  // namespace

decltype(Format::OpenReader) MakeValidatedReader(const Format& format, const std::string& pluginPath) {
  const bool isLoaded = !pluginPath.empty();
  const std::string reader =
      fmt::format(R"(the reader of the format "{}"{})", format.Name, isLoaded ? " in " + pluginPath : "");
  return [open = format.OpenReader ? format.OpenReader : AdaptOpen(format.Open), reader, isLoaded](
             const std::string& path, const Settings& options) {
    FileReader file = open(path, options);
    CheckTimesRise(file.Times, reader);
    if (!file.Read) throw cont::ErrorFile(reader + " gives no Read function");
    file.Read = [read = std::move(file.Read), readsShares = file.ReadsShares, reader, isLoaded](
                    std::size_t step, DataRequest request) {
      if (!readsShares && std::exchange(request.Share, {}).Rank > 0) return cont::DataTree();
      cont::DataTree tree = read(step, request);
      try {
        if (isLoaded) cont::Validate(tree);
      } catch (const cont::ErrorBadValue& error) {
        throw cont::ErrorFile(fmt::format("{} gives invalid data: {}", reader, error.what()));
      }
      return tree;
    };
    return file;
  };
}

}  // namespace vizlet::plugin::detail
