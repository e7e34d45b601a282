// From a pattern to the files that fit it.
#include <algorithm>
#include <filesystem>
#include <optional>

#include <glob.h>

#include "converters/Series.h"
#include "converters/build/Common.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters {
namespace detail {
namespace {

/// Where the part of a pattern starts that is not a folder as it stands, whatever letters its name has.
std::size_t FindEndOfRealFolder(const std::string& pattern) {
  std::size_t end = 0;
  std::error_code ignored;
  for (std::size_t slash = 0; (slash = pattern.find('/', end)) != std::string::npos &&
                              std::filesystem::is_directory(pattern.substr(0, slash + 1), ignored);)
    end = slash + 1;
  return end;
}

/// What stands between the braces of a list of numbers; empty if there is none.
std::string_view FindNumberList(std::string_view text) {
  for (std::size_t open = 0; (open = text.find('{', open)) != std::string_view::npos; ++open) {
    const std::size_t close = text.find_first_not_of("0123456789.,+-eE", open + 1);
    if (close != std::string_view::npos && text[close] == '}' && (open == 0 || text[open - 1] != '\\'))
      return text.substr(open + 1, close - open - 1);
  }
  return {};
}

std::vector<std::string> SpellNumberList(std::string_view list) {
  std::vector<std::string> numbers;
  for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
    end = std::min(list.find(',', start), list.size());
    const std::string_view item = list.substr(start, end - start);
    const std::size_t dots = item.find("..");
    if (dots == std::string_view::npos) {
      numbers.emplace_back(item);
      continue;
    }
    UInt32 first = 0;
    UInt32 last = 0;
    if (!ParseNumber(item.substr(0, dots), first) || !ParseNumber(item.substr(dots + 2), last) ||
        last < first || last - first + numbers.size() > 1'000'000)
      Fail("{} is not a rising range of at most a million whole numbers", Quoted(item));
    for (UInt64 number = first; number <= last; ++number)
      numbers.push_back(fmt::format("{:0{}}", number, dots));
  }
  return numbers;
}

std::vector<std::string> Glob(const std::string& folder, const std::string& rest) {
  std::string pattern;
  for (const char c : folder)
    (pattern += std::string_view("*?[\\").find(c) != std::string_view::npos ? "\\" : "") += c;
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> freed(&found, globfree);
  if (glob((pattern + rest).c_str(), GLOB_NOSORT, nullptr, &found) != 0)
    Fail("no file fits {}{}", folder, rest);
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

}  // namespace
}  // namespace detail

bool IsPattern(const std::string& path) {
  std::error_code ignored;
  if (path.find_first_of("*?[{") == std::string::npos || std::filesystem::exists(path, ignored)) return false;
  const std::string rest = path.substr(detail::FindEndOfRealFolder(path));
  return rest.find_first_of("*?[") != std::string::npos || !detail::FindNumberList(rest).empty();
}

std::vector<std::string> ExpandPattern(const std::string& pattern) {
  using namespace detail;
  const std::string folder = pattern.substr(0, FindEndOfRealFolder(pattern));
  const std::string rest = pattern.substr(folder.size());
  const std::string_view list = FindNumberList(rest);
  std::vector<std::string> files;
  if (list.empty()) {
    files = Glob(folder, rest);
  } else {
    for (const std::string& number : SpellNumberList(list)) {
      std::string one = rest;
      one.replace(AsSize(list.data() - rest.data()) - 1, list.size() + 2, number);
      std::ranges::move(Glob(folder, one), std::back_inserter(files));
    }
  }
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

}  // namespace vizlet::converters
