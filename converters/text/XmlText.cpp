#include "converters/text/XmlText.h"

#include <locale>

namespace vizlet::converters::detail {

std::string ReplaceUnfitForXml(std::string_view text) {
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::string fit;
  while (!text.empty()) {
    const auto* const first = reinterpret_cast<const char8_t*>(text.data());
    const char8_t* next = first;
    std::mbstate_t state{};
    char32_t c = 0;
    char32_t* end = nullptr;
    utf8.in(state, first, first + text.size(), next, &c, &c + 1, end);
    const bool allowed = c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c < 0xd800) ||
                         (c >= 0xe000 && c != 0xfffe && c != 0xffff);
    fit +=
        allowed ? std::string(text.substr(0, AsSize(next - first))) : fmt::format("%{:02X}", UInt8{*first});
    text.remove_prefix(allowed ? AsSize(next - first) : 1);
  }
  return fit;
}

std::string EscapeXml(std::string_view text) {
  std::string escaped;
  for (const char c : ReplaceUnfitForXml(text)) {
    switch (c) {
      // clang-format off
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\t': case '\n': case '\r': escaped += fmt::format("&#{};", int{c}); break;
      default: escaped += c;
        // clang-format on
    }
  }
  return escaped;
}

std::string EscapeXmlName(const std::string& name, FileOutput& output) {
  if (const std::string fit = ReplaceUnfitForXml(name); fit != name)
    output.Lose(fmt::format("a name that is not UTF-8 text; it is written as {}", Quoted(fit)));
  return EscapeXml(name);
}

std::vector<std::string> WithoutZeros(const Field& field, FileOutput& output) {
  const UnknownArrayHandle values = field.GetData();
  std::vector<std::string> strings(values.GetStrings().begin(), values.GetStrings().end());
  for (std::string& text : strings) {
    if (std::erase(text, '\0') > 0) output.Lose("the zero characters in " + Describe(field));
  }
  return strings;
}

std::string_view GetXmlName(ScalarType type) {
  constexpr std::string_view names[] = {"Int8",  "UInt8",  "Int16",   "UInt16",  "Int32", "UInt32",
                                        "Int64", "UInt64", "Float32", "Float64", "Bit",   "String"};
  return names[static_cast<int>(type)];
}

}  // namespace vizlet::converters::detail
