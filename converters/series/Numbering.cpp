#include "converters/series/Numbering.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "converters/Series.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters {
namespace detail {
namespace {

/// A path, cut at its numbers. There is one text more than there are numbers.
struct CutName {
  std::vector<std::string_view> Texts;
  std::vector<std::string_view> Numbers;
};

/// The end of the number that starts at `start`, or `start` if none does.
std::size_t FindEndOfNumber(std::string_view name, std::size_t start) {
  const auto is = [&](std::size_t at, std::string_view letters) {
    return at < name.size() && letters.find(name[at]) != std::string_view::npos;
  };
  constexpr std::string_view digits = "0123456789";
  const auto skipDigits = [&](std::size_t at) {
    return std::min(name.find_first_not_of(digits, at), name.size());
  };
  // In step-1 the dash only separates.
  const bool isNegative = is(start, "-") && (start == 0 || is(start - 1, "_=/"));
  if (!is(start + (isNegative ? 1 : 0), digits)) return start;
  std::size_t end = skipDigits(start + 1);
  if (is(end, ".") && is(end + 1, digits)) end = skipDigits(end + 1);
  return is(end, "eE") && is(end + 1, "+-") && is(end + 2, digits) ? skipDigits(end + 2) : end;
}

CutName CutAtNumbers(std::string_view path) {
  CutName name;
  std::size_t text = 0;
  for (std::size_t at = 0; at < path.size();) {
    const std::size_t end = FindEndOfNumber(path, at);
    if (end == at) {
      ++at;
      continue;
    }
    name.Texts.push_back(path.substr(text, at - text));
    name.Numbers.push_back(path.substr(at, end - at));
    text = at = end;
  }
  name.Texts.push_back(path.substr(text));
  return name;
}

/// In `mesh2.9`, `mesh2.10`, the number is what follows the point: decimals of any length end in no zero.
bool CountsAfterPoint(const std::vector<std::string_view>& numbers) {
  const std::string_view whole = numbers[0].substr(0, numbers[0].find('.') + 1);
  const auto isAlike = [&](std::string_view number) {
    return number.starts_with(whole) && number.find_first_of("eE") == std::string_view::npos;
  };
  const auto endsInZero = [&](std::string_view number) {
    return number.ends_with('0') && number.size() > whole.size() + 1;
  };
  return !whole.empty() && std::ranges::all_of(numbers, isAlike) &&
         std::ranges::any_of(numbers, endsInZero) &&
         std::ranges::count(numbers, numbers[0].size(), &std::string_view::size) < std::ssize(numbers);
}

std::vector<SeriesStep> SortByNumberAt(const std::vector<std::string>& paths,
                                       const std::vector<CutName>& names, std::size_t place) {
  std::vector<std::string_view> numbers(names.size());
  std::ranges::transform(names, numbers.begin(), [&](const CutName& name) { return name.Numbers[place]; });
  const std::size_t skipped = CountsAfterPoint(numbers) ? numbers[0].find('.') + 1 : 0;
  std::vector<SeriesStep> steps;
  for (std::size_t i = 0; i < paths.size(); ++i)
    ParseNumber(numbers[i].substr(skipped), steps.emplace_back(SeriesStep{paths[i]}).Time);
  std::ranges::stable_sort(steps, {}, &SeriesStep::Time);
  return steps;
}

/// The places of the numbers that are not the same in all the names.
std::vector<std::size_t> FindVaryingNumbers(const std::vector<CutName>& names) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < names[0].Numbers.size(); ++place) {
    if (std::ranges::any_of(
            names, [&](const CutName& name) { return name.Numbers[place] != names[0].Numbers[place]; }))
      places.push_back(place);
  }
  return places;
}

std::vector<CutName> CutAlikeNames(const std::vector<std::string>& paths) {
  std::vector<CutName> names;
  for (const std::string& path : paths) {
    if (const CutName& name = names.emplace_back(CutAtNumbers(path)); name.Texts != names[0].Texts)
      Fail("the names {} and {} differ in more than a number", paths[0], path);
  }
  return names;
}

/// `a.exo.4` for `a.exo.4.1`, which is the second of four members. Empty for any other name.
std::string_view FindSpreadSet(std::string_view path) {
  const std::size_t last = path.rfind('.');
  const std::size_t before = path.substr(0, last).rfind('.');
  if (last == std::string_view::npos || before == std::string_view::npos) return {};
  const std::string extension = std::filesystem::path(path.substr(0, before)).extension();
  UInt32 count = 0;
  UInt32 member = 0;
  const bool fits = extension.find_first_not_of(".0123456789") != std::string::npos &&
                    ParseNumber(path.substr(before + 1, last - before - 1), count) &&
                    ParseNumber(path.substr(last + 1), member) && member < count;
  return path.substr(0, fits ? last : 0);
}

/// `path` with `middle` in the place of `number`, which lies in it. A folder that exists is never taken for a
/// pattern, so only the rest needs backslashes.
std::string ReplaceNumber(std::string_view path, std::string_view number, std::string_view middle) {
  const auto at = AsSize(number.data() - path.data());
  const std::size_t folder = path.substr(0, at).rfind('/') + 1;
  std::string pattern(path.substr(0, folder));
  const auto append = [&](std::string_view text) {
    for (const char c : text)
      (pattern += std::string_view("*?[{\\").find(c) != std::string_view::npos ? "\\" : "") += c;
  };
  append(path.substr(folder, at - folder));
  pattern += middle;
  append(path.substr(at + number.size()));
  return pattern;
}

/// `{1..3,10}` for 1, 2, 3 and 10.
std::string ListNumbers(const std::vector<std::string_view>& numbers) {
  const auto follows = [&](std::size_t at, std::size_t width) {
    UInt32 before = 0;
    return numbers[at - 1].find_first_not_of("0123456789") == std::string_view::npos &&
           ParseNumber(numbers[at - 1], before) && numbers[at] == fmt::format("{:0{}}", before + 1, width);
  };
  std::string list;
  for (std::size_t first = 0, end = 1; first < numbers.size(); first = end++) {
    while (end < numbers.size() && follows(end, numbers[first].size())) ++end;
    (list += first == 0 ? '{' : ',') += numbers[first];
    if (end - first > 1) (list += end - first > 2 ? ".." : ",") += numbers[end - 1];
  }
  return list + '}';
}

std::string NameNumberedFiles(std::vector<std::string> paths) {
  std::ranges::transform(OrderByNumber(paths), paths.begin(), &SeriesStep::File);
  const std::vector<CutName> names = CutAlikeNames(paths);
  const std::vector<std::size_t> places = FindVaryingNumbers(names);
  if (places.size() > 1) Fail("their names differ in {} numbers; give a quoted pattern", places.size());
  std::vector<std::string_view> numbers(names.size());
  std::ranges::transform(names, numbers.begin(),
                         [&](const CutName& name) { return name.Numbers[places[0]]; });
  const std::string pattern = ReplaceNumber(paths[0], numbers[0], "*");
  const auto exists = [](const std::string& path) { return std::filesystem::exists(path); };
  return std::ranges::all_of(paths, exists) && ExpandPattern(pattern).size() == paths.size()
             ? pattern
             : ReplaceNumber(paths[0], numbers[0], ListNumbers(numbers));
}

/// The pattern for each number in a file's own name, but for one in an extension such as `.h5`.
std::vector<std::string> ListPatternsOf(const std::string& path) {
  std::vector<std::string> patterns;
  const std::size_t dot = path.rfind('.');
  for (const std::string_view number :
       CutAtNumbers(std::string_view(path).substr(path.rfind('/') + 1)).Numbers) {
    const auto at = AsSize(number.data() - path.data());
    if (dot == std::string::npos || at <= dot + 1 || path.find_first_of("-_", dot) < at)
      patterns.push_back(ReplaceNumber(path, number, "*"));
  }
  return patterns;
}

}  // namespace

std::vector<SeriesStep> OrderByNumber(const std::vector<std::string>& paths) {
  const std::vector<CutName> names = CutAlikeNames(paths);
  std::vector<std::size_t> places = FindVaryingNumbers(names);
  if (places.empty() && paths.size() == 1) {
    const std::size_t count = names[0].Numbers.size();
    if (count == 0) return {SeriesStep{paths[0]}};
    return SortByNumberAt(paths, names, count - 1);
  }
  std::pair<std::string, std::string> twins{paths[0], paths[0]};
  for (const std::size_t place : places) {
    std::vector<SeriesStep> steps = SortByNumberAt(paths, names, place);
    const auto twin = std::ranges::adjacent_find(steps, {}, &SeriesStep::Time);
    if (twin == steps.end()) return steps;
    twins = {twin->File, (twin + 1)->File};
  }
  Fail("{} and {} have the same number, so they are not two steps of one series", twins.first, twins.second);
}

bool IsNumberInName(std::string_view text) {
  return !text.empty() && FindEndOfNumber(text, 0) == text.size();
}

bool AreOneSpreadSet(const std::vector<std::string>& paths) {
  const std::string_view set = FindSpreadSet(paths.at(0));
  return !set.empty() && std::ranges::count(paths, set, FindSpreadSet) == std::ssize(paths);
}

}  // namespace detail

std::vector<FileGroup> GroupFiles(const std::vector<std::string>& paths) {
  using namespace detail;
  std::map<std::string, std::size_t> fitting;
  for (const std::string& path : paths) {
    for (const std::string& pattern : ListPatternsOf(path)) ++fitting[pattern];
  }
  // Of several numbers, the one that takes the most values counts the steps.
  std::map<std::string, std::size_t> places;
  std::vector<FileGroup> groups;
  for (const std::string& path : paths) {
    std::string name(FindSpreadSet(path));
    std::size_t most = 2;
    for (const std::string& pattern : name.empty() ? ListPatternsOf(path) : std::vector<std::string>()) {
      if (fitting[pattern] >= most) std::tie(most, name) = std::tie(fitting[pattern], pattern);
    }
    const auto [place, isNew] = places.try_emplace(name.empty() ? path : name, groups.size());
    (isNew ? groups.emplace_back(FileGroup{name, {}}) : groups[place->second]).Files.push_back(path);
  }
  std::vector<FileGroup> ordered;
  for (FileGroup& group : groups) {
    if (group.Files.size() == 1 || AreOneSpreadSet(group.Files)) {
      std::ranges::sort(group.Files);
      ordered.push_back({group.Files[0], group.Files});
      continue;
    }
    try {
      std::ranges::transform(OrderByNumber(group.Files), group.Files.begin(), &SeriesStep::File);
      ordered.push_back(std::move(group));
    } catch (const cont::ErrorFile&) {
      for (const std::string& file : group.Files) ordered.push_back({file, {file}});
    }
  }
  return ordered;
}

bool IsSpreadSetMember(const std::string& path) { return !detail::FindSpreadSet(path).empty(); }

std::string NameSeries(const std::vector<std::string>& paths) {
  const std::set<std::string> distinct(paths.begin(), paths.end());
  if (distinct.size() < 2 || detail::AreOneSpreadSet(paths)) return paths.empty() ? "" : *distinct.begin();
  try {
    return detail::NameNumberedFiles({distinct.begin(), distinct.end()});
  } catch (const cont::ErrorFile& error) {
    throw cont::ErrorUsage("several files are opened as one series, but " + error.GetMessage());
  }
}

}  // namespace vizlet::converters
