#include "converters/series/SeriesFile.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include <nlohmann/json.hpp>

#include <vizlet/core/Text.h>

#include "converters/text/InputFile.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

/// Solvers that append an entry at a time leave a comma after the last, which JSON forbids.
std::string WithoutLastCommas(std::string_view json) {
  std::string text(json);
  std::size_t comma = std::string::npos;
  bool isInText = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (!isInText && (letter == ']' || letter == '}') && comma != std::string::npos) text[comma] = ' ';
    if (!IsBlank(letter)) comma = !isInText && letter == ',' ? at : std::string::npos;
    if (letter == '"') isInText = !isInText;
    if (letter == '\\') ++at;
  }
  return text;
}

nlohmann::json ParseSeriesJson(const InputFile& file) {
  try {
    return nlohmann::json::parse(WithoutLastCommas(file.GetText()), nullptr, true, true);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view said = error.what();
    Fail("it is damaged, or not JSON:{}", said.substr(said.find(']') + 1, 300));
  }
}

Float64 GetSeriesTime(const nlohmann::json& entry, const std::string& name) {
  const auto given = entry.find("time");
  if (given == entry.end()) Fail(R"({} has no "time", but other files have one)", Quoted(name));
  Float64 time = given->is_number() ? given->get<Float64>() : NAN;
  if (given->is_string() && !ParseNumber(TrimBlanks(given->get_ref<const std::string&>()), time)) time = NAN;
  if (!std::isfinite(time)) Fail(R"(the "time" of {} is not a finite number)", Quoted(name));
  return time;
}

}  // namespace

bool IsSeriesFile(const std::string& path) { return Lowered(path).ends_with(".series"); }

std::vector<SeriesStep> ReadSeriesFile(const std::string& path) {
  namespace fs = std::filesystem;
  const nlohmann::json root = ParseSeriesJson(InputFile(path));
  const auto files = root.find("files");
  if (files == root.end() || !files->is_array()) Fail(R"(it has no list "files")");
  if (files->empty()) Fail("it lists no files");
  const bool hasTimes =
      std::ranges::any_of(*files, [](const nlohmann::json& entry) { return entry.contains("time"); });
  std::error_code ignored;
  const fs::path folder = fs::path(path).parent_path();
  const fs::path linkedFolder = fs::is_symlink(path, ignored) ? fs::canonical(path).parent_path() : folder;
  std::vector<SeriesStep> steps;
  for (const nlohmann::json& entry : *files) {
    const auto given = entry.find("name");
    std::string name = given != entry.end() && given->is_string() ? given->get<std::string>() : "";
    if (name.empty() || name.find('\0') != std::string::npos)
      Fail(R"(entry {} of "files" has no "name")", steps.size() + 1);
    if (IsSeriesFile(name))
      Fail("it lists {}, which is a series itself; list that one's files", Quoted(name));
    SeriesStep step{folder / name,
                    hasTimes ? GetSeriesTime(entry, name) : static_cast<Float64>(steps.size())};
    if (!fs::exists(step.File, ignored)) {
      // A list that was written on Windows, or that is reached through a link.
      std::ranges::replace(name, '\\', '/');
      step.File = linkedFolder / name;
    }
    steps.push_back(std::move(step));
  }
  return steps;
}

}  // namespace vizlet::converters::detail
