#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include <vizlet/core/Types.h>

namespace vizlet {

/// The shortest text that reads back as the same number, whatever the locale.
VIZLET_EXPORT std::string FormatNumber(Float64 number);
VIZLET_EXPORT std::string FormatNumber(Float32 number);

/// The text with its ASCII letters in lower case, whatever the locale.
VIZLET_EXPORT std::string Lowered(std::string_view text);

/// The parts between the separators, without the spaces round them. There is one at least.
VIZLET_EXPORT std::vector<std::string> SplitList(const std::string& text, char separator = ',');

/// The number that a word of digits stands for.
VIZLET_EXPORT std::optional<Id> ParseIndex(std::string_view word);

/// The end of a message about an unknown name: `did you mean "pressure"?` when some of `known` are
/// close to `wanted`, and otherwise the choices, as in `the fields are "p", "U"` for the plural `fields`.
VIZLET_EXPORT std::string SuggestNames(std::string_view wanted, std::span<const std::string> known,
                                       std::string_view plural);

/// The first of `name`, `name_2`, `name_3` and so on that is not taken.
template <std::predicate<const std::string&> IsTaken>
std::string FindFreeName(const std::string& name, const IsTaken& isTaken) {
  std::string candidate = name;
  for (int number = 2; isTaken(candidate); ++number) candidate = name + "_" + std::to_string(number);
  return candidate;
}

/// The name of a type as it is written in source code.
VIZLET_EXPORT std::string TypeToString(const std::type_info& type);

}  // namespace vizlet
