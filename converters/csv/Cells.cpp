#include "converters/csv/Cells.h"

#include <algorithm>
#include <array>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

bool EndsCsvLine(char c) { return c == '\n' || c == '\r'; }
bool IsCsvDigit(char c) { return c >= '0' && c <= '9'; }

/// The place after the quotes that start at `at`, if any do.
std::size_t SkipCsvQuotes(const InputFile& file, std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] == '"') {
    at = text.find('"', at + 1);
    if (at++ == std::string_view::npos) Fail("line {}: a quote is never closed", file.GetLine(text.data()));
  }
  return at;
}

void TakeRowOfWords(const InputFile& file, std::string_view& text, CsvRow& row) {
  int depth = 0;
  while (!text.empty() && !EndsCsvLine(text.front())) {
    const char first = text.front();
    if (IsBlank(first) || first == '(' || (first == ')' && depth > 0)) {
      depth += first == '(' ? 1 : first == ')' ? -1 : 0;
      text.remove_prefix(1);
      continue;
    }
    if (text.starts_with("# ") && !row.empty()) return void(TakeCsvLine(text));
    std::size_t end = SkipCsvQuotes(file, text, 0);
    // A word such as mag(U) keeps its own parentheses.
    for (int own = 0; end < text.size() && !IsBlank(text[end]); ++end) {
      if (text[end] == '(') ++own;
      if (text[end] == ')' && own-- <= 0 && depth > 0) break;
    }
    row.push_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  // A vector that is cut short must not pass for a whole one.
  if (depth > 0 && !row.empty()) row.push_back(text.substr(0, 0));
  text.remove_prefix(text.empty() ? 0 : 1);
}

/// The length of the mark between groups of digits with which `text` starts, or 0.
std::size_t MeasureGroupMark(std::string_view text, DigitMarks marks) {
  // Spreadsheets use no-break spaces, wide or narrow, and the Swiss an apostrophe.
  for (const std::string_view mark : {" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99", "\xa0"}) {
    if (text.starts_with(mark)) return mark.size();
  }
  return (marks == DigitMarks::PointAndCommas && text.starts_with(',')) ||
                 (marks == DigitMarks::CommaAndPoints && text.starts_with('.'))
             ? 1
             : 0;
}

/// Such as `#N/A`, `#DIV/0!`, `#NAME?` and `####`, which are cells of a row, in any language.
bool StartsWithSpreadsheetError(std::string_view line) {
  const std::string_view cell = line.substr(0, line.find_first_of(",;\t"));
  if (cell == "#N/A" || cell == "#NV") return true;
  if (cell.size() < 3 || cell[0] != '#') return false;
  if (cell.find_first_not_of('#') == std::string_view::npos)
    return cell.size() < line.size() && line[cell.size()] != '\t';
  return (cell.ends_with('!') || cell.ends_with('?')) && cell.find(' ') == std::string_view::npos;
}

}  // namespace

std::string_view TakeCsvLine(std::string_view& text) {
  const auto end = AsSize(std::ranges::find_if(text, EndsCsvLine) - text.begin());
  const std::string_view line = TrimBlanks(text.substr(0, end));
  text.remove_prefix(std::min(end + 1, text.size()));
  return line;
}

void TakeCsvRow(const InputFile& file, std::string_view& text, char separator, CsvRow& row) {
  row.clear();
  if (separator == CsvBlanks) return TakeRowOfWords(file, text, row);
  for (bool continues = true; continues;) {
    std::size_t end = SkipCsvQuotes(file, text, std::min(text.find_first_not_of(' '), text.size()));
    while (end < text.size() && text[end] != separator && !EndsCsvLine(text[end])) ++end;
    row.push_back(TrimBlanks(text.substr(0, end)));
    continues = end < text.size() && text[end] == separator;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

std::optional<std::string_view> FindCsvComment(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos ||
      std::string_view("#%!/-=").find(text[first]) == std::string_view::npos)
    return {};
  const std::string_view line = TakeCsvLine(text);
  if (line.size() > 2 && line.find_first_not_of("#%!-= \t") == std::string_view::npos &&
      (line.find("--") != std::string_view::npos || line.find("==") != std::string_view::npos))
    return line.substr(0, 0);
  if (line[0] == '-' || line[0] == '=' || (line[0] == '/' && !line.starts_with("//")) ||
      StartsWithSpreadsheetError(line))
    return {};
  const std::string_view words =
      TrimBlanks(line.substr(std::min(line.find_first_not_of(line[0]), line.size())));
  return words.find_first_not_of("#-=*_ \t") == std::string_view::npos ? words.substr(0, 0) : words;
}

std::size_t CountUsedCells(const CsvRow& row) {
  std::size_t count = row.size();
  while (count > 0 && row[count - 1].empty()) --count;
  return count;
}

std::string_view WithoutQuotes(std::string_view cell) {
  return cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"') ? cell.substr(1, cell.size() - 2)
                                                                          : cell;
}

bool RespellNumber(std::string_view word, DigitMarks marks, std::string& plain) {
  plain.clear();
  if (word.starts_with("\xe2\x88\x92")) {
    plain = "-";
    word.remove_prefix(3);
  } else if (word.starts_with('-') || word.starts_with('+')) {
    plain = word.substr(0, 1);
    word.remove_prefix(1);
  }
  const bool hasLeadingZero = word.starts_with('0');
  for (bool isFirst = true;; isFirst = false) {
    const auto digits = AsSize(std::ranges::find_if_not(word, IsCsvDigit) - word.begin());
    plain += word.substr(0, digits);
    word.remove_prefix(digits);
    const std::size_t mark = MeasureGroupMark(word, marks);
    if (mark == 0 && !isFirst && digits != 3) return false;
    if (mark == 0) break;
    // In India, the groups before the last have two digits.
    const bool isIndian = digits == 2 && word[0] == ',';
    if (isFirst ? digits == 0 || digits > 3 || hasLeadingZero : digits != 3 && !isIndian) return false;
    word.remove_prefix(mark);
  }
  const bool hasComma = marks == DigitMarks::Comma || marks == DigitMarks::CommaAndPoints;
  if (word.find(hasComma ? '.' : ',') != std::string_view::npos) return false;
  plain += word;
  if (hasComma) std::ranges::replace(plain, ',', '.');
  return true;
}

bool IsCsvNumber(std::string_view cell) {
  const std::string_view word = TrimBlanks(WithoutQuotes(cell));
  Float64 number = 0;
  std::string plain;
  return std::ranges::any_of(
      std::array{DigitMarks::PointAndCommas, DigitMarks::CommaAndPoints},
      [&](auto marks) { return RespellNumber(word, marks, plain) && ParseNumber(plain, number); });
}

}  // namespace vizlet::converters::detail
