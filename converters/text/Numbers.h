#pragma once

#include <charconv>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Whether a character separates the words of a text file.
constexpr bool IsBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

/// The text without the blanks at its ends.
constexpr std::string_view TrimBlanks(std::string_view text) {
  while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
  return text;
}

/// Reads a word as one number of `type` into `to`, whatever the locale. Beside C's spellings it takes
/// Fortran's exponents, old Windows' `1.#INF`, and `2.0` for an integer. A real number beyond the type's
/// range becomes infinite or zero. False for anything else.
VIZLET_EXPORT bool ParseAnySpelling(std::string_view word, ScalarType type, void* to);

/// The same, fast for the usual spellings.
template <Arithmetic T>
bool ParseNumber(std::string_view word, T& value) {
  if constexpr (!std::same_as<T, bool>) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error == std::errc() && end == word.data() + word.size()) return true;
  }
  return ParseAnySpelling(word, cont::ScalarTypeOf<T>(), &value);
}

/// Why a word is not a number of `type`.
VIZLET_EXPORT std::string ExplainBadNumber(std::string_view word, ScalarType type);

/// Appends the shortest text that reads back as the same number.
template <Arithmetic T>
void AppendNumber(std::string& text, T value) {
  char digits[32];
  text.append(digits, AsSize(std::to_chars(digits, digits + sizeof(digits), +value).ptr - digits));
}

/// The same for the component at `index` of numbers of `type`.
VIZLET_EXPORT void AppendNumber(std::string& text, const char* numbers, ScalarType type, Id index);

}  // namespace vizlet::converters::detail
