#include <vizlet/core/Text.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/core/demangle.hpp>

namespace vizlet {
namespace {

/// The number of letters to insert, remove or replace. A name that holds the other is one slip away.
std::size_t Distance(const std::string& a, const std::string& b) {
  if (a != b && std::min(a.size(), b.size()) >= 3 &&
      (a.find(b) != std::string::npos || b.find(a) != std::string::npos))
    return 1;
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string Lowered(std::string_view text) {
  return boost::algorithm::to_lower_copy(std::string(text), std::locale::classic());
}

std::string FormatNumber(Float64 number) { return fmt::format("{}", number); }
std::string FormatNumber(Float32 number) { return fmt::format("{}", number); }

std::vector<std::string> SplitList(const std::string& text, char separator) {
  std::vector<std::string> words;
  boost::split(words, text, [separator](char letter) { return letter == separator; });
  for (std::string& word : words) boost::trim_if(word, [](char letter) { return letter == ' '; });
  return words;
}

std::optional<Id> ParseIndex(std::string_view word) {
  Id index = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
  if (error != std::errc() || end != word.data() + word.size() || index < 0) return std::nullopt;
  return index;
}

std::string SuggestNames(std::string_view wanted, std::span<const std::string> known,
                         std::string_view plural) {
  if (known.empty()) return fmt::format("there are no {}", plural);
  std::size_t best =
      std::min(wanted.size() - (wanted.empty() ? 0 : 1), std::max<std::size_t>(2, wanted.size() / 3));
  std::vector<std::string> nearest;
  for (const std::string& name : known) {
    const std::size_t distance = Distance(Lowered(wanted), Lowered(name));
    if (distance < best) nearest.clear();
    best = std::min(best, distance);
    if (distance == best && nearest.size() < 4 && std::ranges::count(nearest, name) == 0)
      nearest.push_back(name);
  }
  if (!nearest.empty()) return fmt::format(R"(did you mean "{}"?)", fmt::join(nearest, R"(" or ")"));

  const auto listed = known.first(std::min<std::size_t>(known.size(), 20));
  const std::string rest =
      listed.size() < known.size() ? fmt::format(" and {} more", known.size() - listed.size()) : "";
  return fmt::format(R"(the {} are "{}"{})", plural, fmt::join(listed, R"(", ")"), rest);
}

std::string TypeToString(const std::type_info& type) { return boost::core::demangle(type.name()); }

}  // namespace vizlet
