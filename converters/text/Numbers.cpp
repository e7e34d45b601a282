#include "converters/text/Numbers.h"

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace vizlet::converters::detail {
namespace {

/// The word as C spells it, or nothing.
std::string InCSpelling(std::string_view word) {
  if (word.size() > 1100 || word.find_first_of("xX") != std::string_view::npos) return {};
  std::string text(word);
  if (const std::size_t mark = text.find("1.#"); mark <= 1) {
    const std::string_view kind = word.substr(mark + 3, 3);
    if (kind != "INF" && kind != "IND" && kind != "QNA" && kind != "SNA") return {};
    return text.substr(0, mark) + (kind == "INF" ? "inf" : "nan");
  }
  const std::size_t exponent = text.find_first_not_of("0123456789.", 1);
  if (exponent == std::string::npos) return text;
  if (text[exponent] == 'D' || text[exponent] == 'd') text[exponent] = 'e';
  // Fortran drops the letter to make room for an exponent of three digits.
  const bool signOnly = text[exponent] == '+' || text[exponent] == '-';
  if (signOnly && text.size() == exponent + 4 && text.find('.') < exponent) text.insert(exponent, 1, 'e');
  return text;
}

}  // namespace

bool ParseAnySpelling(std::string_view word, ScalarType type, void* to) {
  static const locale_t classic = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string text = InCSpelling(word);
  if (text.empty()) return false;
  return cont::CallWithScalarType(type, [&]<typename T>(T) {
    char* end = nullptr;
    T& value = *static_cast<T*>(to);
    if constexpr (std::same_as<T, Float32>) {
      value = strtof_l(text.c_str(), &end, classic);
    } else if constexpr (std::same_as<T, Float64>) {
      value = strtod_l(text.c_str(), &end, classic);
    } else {
      using Limits = std::numeric_limits<T>;
      const long double real = strtold_l(text.c_str(), &end, classic);
      if (real != std::trunc(real) || real < Limits::min() || real > Limits::max()) return false;
      value = static_cast<T>(real);
    }
    return end == text.data() + text.size();
  });
}

std::string ExplainBadNumber(std::string_view word, ScalarType type) {
  Float64 value = 0;
  if (ParseNumber(word, value)) return fmt::format("{} is not a valid {} value", Quoted(word), GetName(type));
  std::string pointed(word);
  std::ranges::replace(pointed, ',', '.');
  return Quoted(word) + (ParseNumber(pointed, value)
                             ? " has a comma; write decimals with a point, and blanks between numbers"
                             : " is not a number");
}

void AppendNumber(std::string& text, const char* numbers, ScalarType type, Id index) {
  cont::CallWithScalarType(
      type, [&]<typename T>(T) { AppendNumber(text, reinterpret_cast<const T*>(numbers)[index]); });
}

}  // namespace vizlet::converters::detail
