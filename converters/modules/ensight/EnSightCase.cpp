#include "converters/modules/ensight/EnSightCase.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/core/Text.h>

#include "converters/modules/common/CutNumber.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {
namespace {

/// The words of a line up to any comment. One in quotes may have blanks.
std::vector<std::string> SplitCaseLine(std::string_view line) {
  std::vector<std::string> words;
  while (!(line = TrimBlanks(line)).empty() && line[0] != '#') {
    const bool isQuoted = line[0] == '"';
    line.remove_prefix(isQuoted ? 1 : 0);
    const auto end = std::ranges::find_if(line, [&](char c) { return isQuoted ? c == '"' : IsBlank(c); });
    line.remove_prefix(std::min(words.emplace_back(line.begin(), end).size() + 1, line.size()));
  }
  return words;
}

std::string JoinWords(std::span<const std::string> words) { return fmt::format("{}", fmt::join(words, " ")); }

template <Arithmetic T>
std::vector<T> ParseCaseNumbers(std::span<const std::string> words) {
  std::vector<T> numbers;
  for (const std::string& word : words) {
    if (!ParseNumber(word, numbers.emplace_back()))
      Fail("{}", ExplainBadNumber(word, cont::ScalarTypeOf<T>()));
  }
  return numbers;
}

Id ParseFirstInteger(std::span<const std::string> words) {
  if (words.empty()) Fail("it has no number; the file is cut short or damaged");
  return ParseCaseNumbers<Int32>(words.first(1))[0];
}

/// Takes the numbers of a time set and a file set, at most `most`, from the start of a line that has `others`
/// words at least beside them.
EnSightFiles TakeSets(std::vector<std::string>& words, std::size_t others, std::size_t most = 2) {
  if (words.size() < others) Fail("a name or a file is missing; the file is cut short or damaged");
  Id sets[2] = {};
  for (std::size_t i = 0; i < most && words.size() > others && ParseNumber(words[0], sets[i]); ++i)
    words.erase(words.begin());
  return {"", sets[0], sets[1]};
}

/// A line with a colon, and the lines without one that follow it.
struct CaseEntry {
  std::string Section, Key;
  std::vector<std::string> Words;
};

std::vector<CaseEntry> ReadCaseEntries(const std::string& path) {
  const InputFile file(path);
  CheckLastNumber(file.GetText());
  std::vector<CaseEntry> entries;
  std::string section;
  bool isSectionEmpty = false;
  for (Scanner scanner(file, file.GetText()); !scanner.AtEnd();) {
    const std::string_view line = scanner.Line();
    const std::size_t colon = line.substr(0, line.find('#')).find(':');
    const std::vector<std::string> words = SplitCaseLine(line.substr(0, colon));
    if (words.empty()) continue;
    Float64 number = 0;
    if (colon != line.npos) {
      entries.push_back({section, Lowered(JoinWords(words)), SplitCaseLine(line.substr(colon + 1))});
      isSectionEmpty = false;
    } else if (!entries.empty() && ParseNumber(words[0], number)) {
      std::ranges::copy(words, std::back_inserter(entries.back().Words));
    } else {
      section = Lowered(JoinWords(words));
      isSectionEmpty = true;
    }
  }
  if (entries.empty() || entries[0].Section != "format" || entries[0].Key != "type")
    Fail("it does not start with FORMAT and a type, as an EnSight case file does");
  if (isSectionEmpty && section != "variable" && section != "time" && section != "file")
    Fail("it ends in {}; the file is cut short or damaged", Quoted(section));
  return entries;
}

void CheckCaseType(const std::string& type) {
  if (type == "ensight") Fail("it is EnSight 6, which is not read; export EnSight Gold");
  if (type.starts_with("master_server"))
    Fail("it is an EnSight server-of-servers file, which is not read; open the case files that it lists");
  if (type != "ensight gold") Fail("its type is {}, but only \"ensight gold\" is read", Quoted(type));
}

}  // namespace

EnSightCase::EnSightCase(const std::string& path) : folder_(std::filesystem::path(path).parent_path()) {
  for (const CaseEntry& entry : ReadCaseEntries(path)) {
    if (entry.Section == "format") {
      if (entry.Key == "type") CheckCaseType(Lowered(JoinWords(entry.Words)));
      continue;
    }
    InContext(Quoted(entry.Key), [&] {
      if (entry.Section == "geometry") return ReadGeometry(entry.Key, entry.Words);
      if (entry.Section == "variable") return ReadVariable(entry.Key, entry.Words);
      if (entry.Section == "time") return ReadTime(entry.Key, entry.Words);
      if (entry.Section == "file") return ReadFileSet(entry.Key, entry.Words);
      // Scripts only set up EnSight's own window.
      if (entry.Section != "scripts") Unread.push_back("the section " + Quoted(entry.Section));
    });
  }
  if (Model.Pattern.empty()) Fail("it names no model in GEOMETRY; the file is cut short or damaged");
  if (std::ssize(Variables) > MostFields) Fail("it has more than the limit of {} variables", MostFields);
  for (auto& [number, set] : timeSets_) {
    if (set.Count < 1 || set.Count > std::ssize(set.Values) ||
        (!set.Numbers.empty() && set.Count > std::ssize(set.Numbers))) {
      Fail(
          "time set {} has {} steps, but {} time values and {} file numbers; the file is cut short or "
          "damaged",
          number, set.Count, set.Values.size(), set.Numbers.size());
    }
    if (set.Count < std::ssize(set.Values)) Unread.emplace_back("the times beyond the number of steps");
    set.Values.resize(AsSize(set.Count));
    for (Id step = 0; const Float64 time : set.Values) {
      if (!std::isfinite(time)) Fail("time set {} has the time {}", number, time);
      if (!set.Steps.insert_or_assign(time, step++).second)
        Unread.emplace_back("steps whose time a later step repeats");
    }
  }
  CheckSets(Model);
  if (Measured) CheckSets(*Measured);
  for (EnSightVariable& variable : Variables) CheckSets(variable.Files);
}

void EnSightCase::ReadGeometry(const std::string& key, Words words) {
  if (key == "rigid_body") Fail("parts that a rigid-body file moves are not read; export the moved geometry");
  if (key != "model" && key != "measured") return Unread.push_back(fmt::format("the {} file", Quoted(key)));
  const auto flag = std::ranges::find_if(
      words, [](const std::string& word) { return SameWord(word, "change_coords_only"); });
  if (flag != words.end() && key == "model")
    ElementsStep = flag + 1 != words.end() ? ParseFirstInteger({flag + 1, words.end()}) : 0;
  words.erase(flag, words.end());
  EnSightFiles files = TakeSets(words, 1);
  files.Pattern = JoinWords(words);
  (key == "model" ? Model : Measured.emplace()) = files;
}

void EnSightCase::ReadVariable(const std::string& key, Words words) {
  const auto has = [&](std::string_view part) { return key.find(part) != std::string::npos; };
  if (key.starts_with("constant per case")) {
    const EnSightFiles sets = TakeSets(words, 2, 1);
    const Words values(words.begin() + 1, words.end());
    Variables.push_back({words[0], Association::WholeDataSet, 1, false, sets,
                         ParseCaseNumbers<Float64>(has("file") ? ReadWordsOf(values) : values)});
    return;
  }
  const IdComponent components = has("scalar")   ? 1
                                 : has("vector") ? 3
                                 : has("symm")   ? 6
                                 : has("asym")   ? 9
                                                 : 0;
  if (components == 0 || (!key.ends_with("node") && !key.ends_with("element")))
    return Unread.push_back(fmt::format("the variables of the kind {}", Quoted(key)));
  // A complex variable has a file for each of its parts, and then a frequency.
  const std::size_t trailing = has("complex") ? 3 : 1;
  EnSightFiles files = TakeSets(words, 1 + trailing);
  const std::size_t first = words.size() - trailing;
  for (std::size_t part = 0; part < (has("complex") ? 2 : 1); ++part) {
    files.Pattern = words[first + part];
    const char* const ending = !has("complex") ? "" : part == 0 ? "_r" : "_i";
    Variables.push_back({JoinWords(std::span(words).first(first)) + ending,
                         has("element") ? Association::Cells : Association::Points, components,
                         has("measured"), files});
  }
}

void EnSightCase::ReadTime(const std::string& key, const Words& words) {
  if (key == "maximum time steps") return;
  if (key == "time set") set_ = ParseFirstInteger(words);
  TimeSet& set = timeSets_[set_];
  if (key == "number of steps") set.Count = ParseFirstInteger(words);
  if (key == "filename start number") set.Start = ParseFirstInteger(words);
  if (key == "filename increment") set.Increment = ParseFirstInteger(words);
  const auto list = [&] { return key.ends_with(" file") ? ReadWordsOf(words) : words; };
  if (key.starts_with("filename numbers")) set.Numbers = ParseCaseNumbers<Id>(list());
  if (key.starts_with("time values")) set.Values = ParseCaseNumbers<Float64>(list());
}

void EnSightCase::ReadFileSet(const std::string& key, const Words& words) {
  if (key == "file set") set_ = ParseFirstInteger(words);
  if (key == "filename index") fileIndex_ = ParseFirstInteger(words);
  if (key == "number of steps")
    fileSets_[set_].push_back({fileIndex_, std::max<Id>(ParseFirstInteger(words), 0)});
}

EnSightCase::Words EnSightCase::ReadWordsOf(const Words& name) const {
  const std::string path = std::filesystem::path(folder_) / JoinWords(name);
  return InContext(path, [&] { return SplitCaseLine(InputFile(path).GetText()); });
}

void EnSightCase::CheckSets(EnSightFiles& files) const {
  const bool isNumbered = files.Pattern.find('*') != std::string::npos;
  if (isNumbered && files.TimeSet == 0) files.TimeSet = timeSets_.empty() ? 1 : timeSets_.begin()->first;
  if (files.FileSet != 0 && !fileSets_.contains(files.FileSet))
    Fail("there is no file set {} for {}; the file is cut short or damaged", files.FileSet,
         Quoted(files.Pattern));
  if (timeSets_.contains(files.TimeSet)) return;
  if (isNumbered || files.FileSet != 0)
    Fail("there is no time set {} for {}; the file is cut short or damaged", files.TimeSet,
         Quoted(files.Pattern));
  files.TimeSet = 0;
}

std::vector<Float64> EnSightCase::GetTimes() const {
  std::set<Float64> times;
  for (const auto& entry : timeSets_) times.insert(entry.second.Values.begin(), entry.second.Values.end());
  return {times.begin(), times.end()};
}

std::optional<Id> EnSightCase::FindStep(const EnSightFiles& files, Float64 time) const {
  const auto set = timeSets_.find(files.TimeSet);
  if (set == timeSets_.end()) return 0;
  const auto later = set->second.Steps.upper_bound(time);
  return later != set->second.Steps.begin() ? std::optional(std::prev(later)->second) : std::nullopt;
}

EnSightPlace EnSightCase::Locate(const EnSightFiles& files, Id step) const {
  EnSightPlace place{files.Pattern, {}};
  Id number = 0;
  if (const auto found = timeSets_.find(files.TimeSet); found != timeSets_.end()) {
    const TimeSet& set = found->second;
    if (step < 0 || step >= set.Count) Fail("time set {} has no step {}", files.TimeSet, step);
    number = set.Numbers.empty() ? set.Start + step * set.Increment : set.Numbers[AsSize(step)];
  }
  if (files.FileSet != 0) {
    for (const StepFile& file : fileSets_.at(files.FileSet)) {
      if (step >= 0 && step < file.Count) std::tie(place.Step, number) = std::pair(step, file.Index);
      step -= file.Count;
    }
    if (!place.Step) Fail("file set {} has fewer steps than its time set", files.FileSet);
  }
  for (std::size_t start = 0; (start = place.Path.find('*')) != std::string::npos;) {
    const std::size_t width = std::min(place.Path.find_first_not_of('*', start), place.Path.size()) - start;
    place.Path.replace(start, width, fmt::format("{:0{}}", number, width));
  }
  // Windows programs write backslashes.
  std::ranges::replace(place.Path, '\\', '/');
  place.Path = std::filesystem::path(folder_) / place.Path;
  return place;
}

}  // namespace vizlet::converters::detail
