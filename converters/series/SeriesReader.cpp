#include "converters/series/SeriesReader.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "converters/Series.h"
#include "converters/catalog/Catalog.h"
#include "converters/series/SeriesFile.h"
#include "converters/series/StepReader.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters {
namespace detail {
namespace {

/// Where each time of a series is found.
struct SeriesPlan {
  struct Source {
    std::string File;
    /// Among the file's own; unset if the series takes the file for one step.
    std::optional<std::size_t> Step = {};
  };
  std::map<Float64, Source> Steps;
  std::vector<std::string> Unread;
};

/// A pattern's files in order. Where they are not one series, such as with a `step_final.vtu`, a single `*`
/// stands for a number only.
std::vector<SeriesStep> ListPatternSteps(const std::string& pattern, std::vector<std::string>& unread) {
  std::vector<std::string> files = ExpandPattern(pattern);
  if (AreOneSpreadSet(files)) files.resize(1);
  try {
    return OrderByNumber(files);
  } catch (const cont::ErrorFile&) {
    if (std::ranges::count(pattern, '*') != 1) throw;
    const std::size_t before = pattern.find('*');
    const std::size_t fixed = pattern.size() - 1;
    const auto others = std::stable_partition(files.begin(), files.end(), [&](std::string_view file) {
      return file.size() > fixed && IsNumberInName(file.substr(before, file.size() - fixed));
    });
    if (others == files.begin() || others == files.end()) throw;
    unread.push_back(fmt::format("{} files that have no number in the place of the *, such as {}",
                                 files.end() - others, *others));
    files.erase(others, files.end());
    return OrderByNumber(files);
  }
}

/// The start of a legacy VTK file, with all the field data that comes before its mesh. Empty for any other
/// file.
std::string ReadLegacyStart(const std::string& path) {
  for (std::size_t size = 4096;; size *= 4) {
    std::string head = ReadHead(path, size);
    if (head.substr(0, 32).find("# vtk") == std::string::npos) return {};
    const auto has = [&](std::string_view part) { return head.find(part) != std::string::npos; };
    if (head.size() < size || !has("\nFIELD ") || has("\nPOINTS ") || has("_DATA ")) return head;
  }
}

/// The time in the field data with which a legacy VTK file starts. Its reader would take the whole file.
std::vector<Float64> PeekAtLegacyTime(const std::string& path) {
  const std::string head = ReadLegacyStart(path);
  for (const std::string_view name : {"\nTimeValue 1 1 ", "\nTIME 1 1 "}) {
    const std::size_t at = head.find(name);
    if (at == std::string::npos || at > head.find("_DATA ")) continue;
    const InputFile file(path);
    Scanner scanner(file, file.GetBytes().substr(at + name.size()));
    const std::string_view word = TrimBlanks(scanner.Line());
    if (word != "float" && word != "double") continue;
    const ScalarType type = word == "float" ? ScalarType::Float32 : ScalarType::Float64;
    const NewArray value(type, 1);
    head.find("\nBINARY") < at ? scanner.ReadBinary({type, std::endian::big}, value.Bytes, type, 1)
                               : scanner.ReadText(value.Bytes, type, 1);
    if (const std::optional<Float64> time = AsTime(value.Array)) return {*time};
  }
  return {};
}

/// The files' own times if each starts later than the one before, or else their numbers.
void PlanNumberedFiles(const plugin::Registry& registry, const std::string& pattern,
                       const std::vector<SeriesStep>& files, const plugin::Settings& options,
                       SeriesPlan& plan) {
  std::optional<Float64> start;
  bool hasSeveral = false;
  for (const SeriesStep& file : files) {
    std::vector<Float64> times = OpenWithFormat(registry, file.File, options).Times;
    if (times.empty())
      times = OnFile("cannot read " + file.File, [&] { return PeekAtLegacyTime(file.File); });
    // A last file that is cut before its time must not cost the others theirs.
    if (times.empty() && start && &file == &files.back())
      OpenWithFormat(registry, file.File, options).Read(0, {});
    hasSeveral = hasSeveral || times.size() > 1;
    if (times.empty() || times[0] <= start) {
      if (hasSeveral)
        Fail(
            "cannot read {}: its files have time steps of their own, and those of {} do not follow the ones "
            "before; open each file by itself",
            pattern, file.File);
      plan.Steps.clear();
      for (const SeriesStep& numbered : files) plan.Steps[numbered.Time] = {numbered.File};
      return;
    }
    start = times[0];
    if (const auto abandoned = plan.Steps.lower_bound(times[0]); abandoned != plan.Steps.end()) {
      plan.Steps.erase(abandoned, plan.Steps.end());
      plan.Unread.push_back("the time steps that the restart in " + file.File + " replaces");
    }
    for (std::size_t step = 0; step < times.size(); ++step) plan.Steps[times[step]] = {file.File, step};
  }
}

SeriesPlan PlanSeriesFile(const std::string& path) {
  SeriesPlan plan;
  for (const SeriesStep& listed : ReadSeriesFile(path)) {
    std::string& file = plan.Steps[listed.Time].File;
    if (!file.empty() && file != listed.File)
      plan.Unread = {"the files that later entries of the .series replace, since they have the same time"};
    file = listed.File;
  }
  return plan;
}

plugin::FileReader MakeSeriesReader(const plugin::Registry& registry, const std::string& path,
                                    const SeriesPlan& plan, const plugin::Settings& options) {
  plugin::FileReader series{.ReadsShares = true};
  const auto sources = std::make_shared<std::vector<SeriesPlan::Source>>();
  for (const auto& [time, source] : plan.Steps) {
    series.Times.push_back(time);
    sources->push_back(source);
  }
  series.Read = [&registry, sources, options, path, unread = plan.Unread](std::size_t step,
                                                                          const DataRequest& request) {
    if (step >= sources->size())
      Fail("cannot read {}: it has {} time steps, so there is no step {}", path, sources->size(), step);
    const SeriesPlan::Source& source = (*sources)[step];
    const plugin::FileReader file = OpenWithFormat(registry, source.File, options);
    DataTree tree = file.Read(source.Step.value_or(0), request);
    tree.Name = std::filesystem::path(path).filename();
    tree.Unread.insert(tree.Unread.end(), unread.begin(), unread.end());
    if (!source.Step && file.Times.size() > 1)
      tree.Unread.push_back("the later time steps of " + source.File);
    return tree;
  };
  series.MeasureVolume = [&registry, sources, options](std::size_t step, const DataRequest& request) {
    const SeriesPlan::Source& source = sources->at(step);
    return MeasureVolumeOfFile(registry, source.File, options, source.Step.value_or(0), request);
  };
  return series;
}

}  // namespace

plugin::FileReader OpenInput(const plugin::Registry& registry, const std::string& path,
                             const plugin::Settings& options) {
  const std::string name = LookIntoFolder(registry, path);
  SeriesPlan plan;
  if (IsPattern(name)) {
    const auto files = OnFile("cannot read " + name, [&] { return ListPatternSteps(name, plan.Unread); });
    if (IsSpreadSetMember(files[0].File) && files.size() == 1)
      return ReadingInSequence(OpenWithFormat(registry, files[0].File, options));
    PlanNumberedFiles(registry, name, files, options, plan);
  } else if (IsSeriesFile(name)) {
    plan = OnFile("cannot read " + name, [&] { return PlanSeriesFile(name); });
  } else {
    return ReadingInSequence(OpenWithFormat(registry, name, options));
  }
  return ReadingInSequence(MakeSeriesReader(registry, name, plan, options));
}

plugin::Format MakeSeriesFormat(const plugin::Registry& registry) {
  return {.Name = "series",
          .Summary = "A list of files with their times",
          .Extensions = {".series"},
          .OpenReader =
              [&registry](const std::string& path, const plugin::Settings& options) {
                return MakeSeriesReader(registry, path, PlanSeriesFile(path), options);
              },
          .IsThreadSafe = true};
}

}  // namespace detail

std::string FindFirstFile(const plugin::Registry& registry, const std::string& path) {
  using namespace detail;
  const std::string name = LookIntoFolder(registry, path);
  return OnFile("cannot read " + name, [&] {
    std::vector<std::string> unread;
    return IsPattern(name)      ? ListPatternSteps(name, unread)[0].File
           : IsSeriesFile(name) ? PlanSeriesFile(name).Steps.begin()->second.File
                                : name;
  });
}

}  // namespace vizlet::converters
