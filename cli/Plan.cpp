#include "cli/Plan.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/core/Text.h>

#include "converters/Inputs.h"
#include "converters/Series.h"
#include "program/Console.h"
#include "program/WholeFile.h"

namespace vizlet::cli {
namespace {

namespace fs = std::filesystem;

/// A case's folder gives its whole name, `step_*.vtu` gives `step`, and `a.nii.gz`, `a.vtu.series` and the
/// member `a.exo.4.0` of a spread set give `a`.
std::string FindStem(const std::string& input) {
  const auto nameFolder = [](const fs::path& folder) {
    return fs::path(ResolvePath(folder / "x")).parent_path().filename();
  };
  if (std::error_code ignored; fs::is_directory(input, ignored)) return nameFolder(input);
  fs::path name = fs::path(input).filename();
  const std::string last = Lowered(name.extension().string());
  if (last == ".gz" || last == ".series") name = name.stem();
  if (converters::IsSpreadSetMember(input)) name = name.stem().stem();
  std::string stem = name.stem();
  if (!converters::IsPattern(input)) return stem;
  if (const std::size_t first = stem.find_first_of("*?[{"); first != std::string::npos) {
    // Only zeros right before the wildcard pad the step's number; `case10_*` keeps its own.
    const std::size_t number = stem.substr(0, first).find_last_not_of('0') + 1;
    const std::size_t start = stem.substr(0, number).find_last_not_of("_-. ") + 1;
    stem.erase(start, stem.find_last_of("*?]}") + 1 - start);
    stem.erase(0, stem.find_first_not_of("_-. "));
  }
  return stem.empty() ? nameFolder(fs::path(input).parent_path()).string() : stem;
}

bool ListsSteps(const std::string& file) {
  const std::string name = Lowered(file);
  return name.ends_with(".pvd") || name.ends_with(".series");
}

/// Whether a file holds one time step at most, as one of a format that is written a step at a time does.
bool HoldsOneStep(const plugin::Registry& registry, const std::string& file) {
  return static_cast<bool>(converters::FindFormat(registry, file)->Write);
}

/// Leaves out the parts of other files. A target without time gets the steps in place of the file that lists
/// them. Of files that `areNamed` by the user, only the companions of a solver's or a scanner's file go.
std::vector<std::string> WithoutParts(const plugin::Registry& registry, std::vector<std::string> files,
                                      const BatchTarget& target, bool areNamed) {
  using Ids = std::set<std::optional<converters::FileId>>;
  Ids present;
  std::ranges::transform(files, std::inserter(present, present.end()), converters::Identify);
  Ids dropped;
  for (const std::string& file : files) {
    if (converters::IsPattern(file)) continue;
    const std::vector<fs::path> parts = converters::ListParts(file);
    const auto isPresent = [&](const fs::path& part) { return present.contains(converters::Identify(part)); };
    if (areNamed && (ListsSteps(file) || (!parts.empty() && HoldsOneStep(registry, file)))) continue;
    if (!ListsSteps(file) || target.HoldsTime) {
      std::ranges::transform(parts, std::inserter(dropped, dropped.end()), converters::Identify);
    } else if (!parts.empty() && std::ranges::all_of(parts, isPresent)) {
      dropped.insert(converters::Identify(file));
    }
  }
  dropped.erase(std::nullopt);
  for (const converters::FileGroup& group : converters::GroupFiles(files)) {
    if (!group.IsSeries())
      std::transform(group.Files.begin() + 1, group.Files.end(), std::inserter(dropped, dropped.end()),
                     converters::Identify);
  }
  std::erase_if(files, [&](const std::string& file) { return dropped.contains(converters::Identify(file)); });
  return files;
}

/// Names the folders in `folder` that are no case among its `data`, and hold no part of that either.
void TellOfSkippedFolders(const std::string& folder, const std::vector<std::string>& data,
                          const BatchTarget& target) {
  const auto getMember =
      [root = fs::path(ResolvePath(fs::path(folder) / "x")).parent_path()](const fs::path& path) {
        const fs::path inside = fs::path(ResolvePath(path)).lexically_relative(root);
        return inside.empty() ? std::string() : inside.begin()->string();
      };
  std::set<std::string> skipped;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (entry.is_directory(ignored) && !name.starts_with('.')) skipped.insert(name);
  }
  skipped.erase(getMember(fs::path(target.Folder) / "x"));
  for (auto file = data.begin(); file != data.end() && !skipped.empty(); ++file) {
    skipped.erase(fs::path(*file).filename());
    for (const fs::path& part : converters::ListParts(*file)) skipped.erase(getMember(part));
  }
  if (!skipped.empty())
    Tell("warning", fmt::format("{}: skipped {}: {}; to convert a subfolder's files, name it as an input",
                                folder, Counted(std::ssize(skipped), "subfolder"), fmt::join(skipped, ", ")));
}

std::vector<std::string> ListInputsOfFolder(const plugin::Registry& registry, const std::string& folder,
                                            const BatchTarget& target) {
  std::vector<std::string> files = converters::ListDataIn(registry, folder);
  TellOfSkippedFolders(folder, files, target);
  // What an earlier run has written there is no input.
  if (converters::AreOneFile(folder, target.Folder))
    std::erase_if(
        files, [&](const std::string& file) { return Lowered(file).ends_with(Lowered(target.Extension)); });
  files = WithoutParts(registry, files, target, false);
  if (files.empty())
    throw cont::ErrorFile("cannot convert " + folder + ": the folder has no file to convert");
  if (!target.HoldsTime) return files;
  std::vector<std::string> inputs;
  for (const converters::FileGroup& group : converters::GroupFiles(files)) {
    if (group.IsSeries() && HoldsOneStep(registry, group.Files[0])) {
      inputs.push_back(converters::NameSeries(group.Files));
    } else {
      inputs.insert(inputs.end(), group.Files.begin(), group.Files.end());
    }
  }
  return inputs;
}

/// Lists every input's parts once, where each conversion would otherwise list them all.
void FindSharing(std::vector<Conversion>& conversions) {
  std::multimap<converters::FileId, Conversion*> replacing;
  for (Conversion& conversion : conversions) {
    for (const converters::FileId& file : converters::IdentifyWithParts(conversion.Output))
      replacing.emplace(file, &conversion);
  }
  if (replacing.empty()) return;
  for (const Conversion& reader : conversions) {
    std::set<Conversion*> writers;
    for (const converters::FileId& file : converters::IdentifyWithParts(reader.Input)) {
      for (auto [at, end] = replacing.equal_range(file); at != end; ++at) writers.insert(at->second);
    }
    for (Conversion* writer : writers) {
      if (writer != &reader) writer->Sharing.push_back(reader.Input);
    }
  }
}

}  // namespace

std::vector<std::string> ListBatchInputs(const plugin::Registry& registry,
                                         const std::vector<std::string>& words, const BatchTarget& target) {
  std::vector<std::string> named;
  std::vector<std::string> found;
  for (const std::string& word : words) {
    if (converters::IsPlainFolder(registry, word)) {
      std::ranges::move(ListInputsOfFolder(registry, word, target), std::back_inserter(found));
    } else if (converters::IsPattern(word) && !target.HoldsTime) {
      std::ranges::move(converters::ExpandPattern(word), std::back_inserter(named));
    } else {
      named.push_back(word);
    }
  }
  named = WithoutParts(registry, named, target, true);
  named.insert(named.end(), found.begin(), found.end());
  return named;
}

std::vector<Conversion> PlanBatch(const std::vector<std::string>& inputs, const BatchTarget& target) {
  std::vector<Conversion> conversions;
  std::set<std::string> seen;
  // Some file systems take names that differ only in case for the same.
  std::set<std::string> taken;
  for (const std::string& input : inputs) {
    if (seen.insert(ResolvePath(input)).second) conversions.push_back({input, {}});
    taken.insert(Lowered(ResolvePath(input)));
  }
  const auto claim = [&](Conversion& conversion, const std::string& suffix) {
    const std::string stem = FindStem(conversion.Input);
    const std::string output =
        (fs::path(target.Folder) / (stem + suffix + target.Extension)).lexically_normal();
    const std::string resolved = ResolvePath(output);
    if (resolved == ResolvePath(conversion.Input) || taken.insert(Lowered(resolved)).second)
      conversion.Output = output;
  };
  // Plain names are given out first, so that a numbered one never takes another input's.
  for (Conversion& conversion : conversions) claim(conversion, "");
  std::map<std::string, int> repeats;
  for (Conversion& conversion : conversions) {
    int& count = repeats[FindStem(conversion.Input)];
    while (conversion.Output.empty()) claim(conversion, fmt::format("-{}", ++count + 1));
  }
  FindSharing(conversions);
  return conversions;
}

}  // namespace vizlet::cli
