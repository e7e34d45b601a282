// Lists that a user types.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/core/Types.h>

namespace vizlet::cut {

/// The parts between the separators, without the spaces round them. There is one at least.
inline std::vector<std::string> Split(const std::string& text, char separator) {
  std::vector<std::string> words;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    std::string& word = words.emplace_back(text, start, end - start);
    word.erase(0, word.find_first_not_of(' '));
    word.erase(word.find_last_not_of(' ') + 1);
  }
  return words;
}

/// The number that a word of digits stands for.
inline std::optional<Id> ParseIndex(const std::string& word) {
  Id index = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
  if (error != std::errc() || end != word.data() + word.size() || index < 0) return std::nullopt;
  return index;
}

}  // namespace vizlet::cut
