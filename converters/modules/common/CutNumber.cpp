#include "converters/modules/common/CutNumber.h"

#include <algorithm>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

/// Whether the three parts of `text` before its last have one length, are `isFixed`, and are longer than the
/// last. A part starts after one of the `separators`.
bool EndsShort(std::string_view text, const char* separators, bool (*isFixed)(std::string_view)) {
  std::size_t lengths[4] = {};
  for (std::size_t part = 0; part < std::size(lengths); ++part) {
    const std::size_t start = text.find_last_of(separators) + 1;
    const std::string_view own = text.substr(start);
    if (start == 0 || (part > 0 && !isFixed(own))) return false;
    lengths[part] = own.size() - (own.starts_with('-') ? 1 : 0);
    text = text.substr(0, text.find_last_not_of(separators, start - 1) + 1);
  }
  return lengths[0] < lengths[1] && lengths[1] == lengths[2] && lengths[2] == lengths[3];
}

}  // namespace

void CheckLastNumber(std::string_view text) {
  if (text.empty() || IsBlank(text.back())) return;
  const auto hasExponent = [](std::string_view word) { return word.find_first_of("eE") != word.npos; };
  const auto isPaddedIntegers = [](std::string_view line) {
    return line.starts_with("  ") && line.find_first_not_of(" 0123456789") == line.npos;
  };
  const std::size_t lastStart = text.find_last_of("\r\n") + 1;
  const std::string_view lastLine = text.substr(lastStart);
  std::string_view above = text.substr(0, text.substr(0, lastStart).find_last_not_of(" \t\r\n") + 1);
  above.remove_prefix(above.find_last_of("\r\n") + 1);
  // A last line may be short because it has fewer numbers, but its last number then ends under another.
  const bool endsUnderNumber = lastLine.size() < above.size() && IsBlank(above[lastLine.size()]);
  // A last column of integers is shorter than the reals before it.
  const bool endsInReals = hasExponent(above.substr(above.find_last_of(" \t,") + 1));
  if ((endsInReals && EndsShort(text, " \t\r\n,", hasExponent)) ||
      (!endsUnderNumber && EndsShort(text, "\r\n", isPaddedIntegers)))
    Fail("the file is cut short inside its last number");
}

}  // namespace vizlet::converters::detail
