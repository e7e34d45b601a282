#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <vizlet/core/Text.h>

namespace vizlet::cont::detail {

/// The words of a field's name in lower case, without digits: `gmsh:physical`, `MPIRank` and `zone_id2` have
/// two each.
inline std::vector<std::string> SplitWords(std::string_view name) {
  const auto isLower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
  const auto isUpper = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!isLower(i) && !isUpper(i)) continue;
    // The `s` of `IDs` starts no word.
    const bool startsCapitalized = isLower(i + 1) && (name[i + 1] != 's' || isLower(i + 2));
    if (i == 0 || !(isLower(i - 1) || isUpper(i - 1)) ||
        (isUpper(i) && (isLower(i - 1) || startsCapitalized)))
      words.emplace_back();
    words.back() += Lowered(name.substr(i, 1));
  }
  return words;
}

/// Whether `word` is one of `choices`, or its plural.
inline bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices, [&](std::string_view choice) {
    return word.starts_with(choice) &&
           (word == choice || word.substr(choice.size()) == (choice.ends_with('s') ? "es" : "s"));
  });
}

}  // namespace vizlet::cont::detail
