#include <algorithm>
#include <limits>
#include <optional>

#include "converters/build/Values.h"
#include "converters/csv/Csv.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

/// A row's cells as they stand in the file, quotes and all.
using CsvRow = std::vector<std::string_view>;

/// Takes the next row that has any text from `text`; none at the end.
CsvRow TakeCsvRow(const InputFile& file, std::string_view& text, char separator) {
  CsvRow row;
  while (!text.empty()) {
    std::size_t end = std::min(text.find_first_not_of(' '), text.size());
    while (end < text.size() && text[end] == '"') {
      end = text.find('"', end + 1);
      if (end++ == std::string_view::npos)
        Fail("line {}: a quote is never closed", file.GetLine(text.data()));
    }
    while (end < text.size() && text[end] != separator && text[end] != '\n' && text[end] != '\r') ++end;
    row.push_back(TrimBlanks(text.substr(0, end)));
    const bool continues = end < text.size() && text[end] == separator;
    text.remove_prefix(std::min(end + 1, text.size()));
    if (continues && text.empty()) row.push_back(text);
    if (continues && !text.empty()) continue;
    if (!std::ranges::all_of(row, &std::string_view::empty)) break;
    row.clear();
  }
  return row;
}

std::string_view WithoutQuotes(std::string_view cell) {
  return cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"') ? cell.substr(1, cell.size() - 2)
                                                                          : cell;
}

std::string GetCsvText(std::string_view cell) {
  const std::string_view inner = WithoutQuotes(cell);
  std::string text;
  for (std::size_t i = inner.starts_with('\'') && LooksLikeFormula(inner) ? 1 : 0; i < inner.size(); ++i) {
    text += inner[i];
    if (inner.size() < cell.size() && inner.substr(i).starts_with("\"\"")) ++i;
  }
  return text;
}

/// The separator that Excel's first line names, or else the one that cuts the first rows most finely and
/// evenly.
char FindCsvSeparator(const InputFile& file, std::string_view& text) {
  if (text.starts_with("sep=") && text.size() > 5 && IsBlank(text[5]))
    return std::exchange(text, text.substr(5))[4];
  std::pair<bool, std::size_t> best{false, 1};
  char chosen = ',';
  for (const char separator : {'\t', ';', ','}) {
    std::string_view rest = text;
    std::size_t columns = 0;
    std::size_t values = 0;
    try {
      columns = TakeCsvRow(file, rest, separator).size();
      values = TakeCsvRow(file, rest, separator).size();
    } catch (const cont::ErrorFile&) {
      continue;  // Cut at the wrong places, sound quotes look open.
    }
    const std::pair score{columns > 1 && columns == values, std::max(columns, values)};
    if (score > best) std::tie(best, chosen) = std::pair(score, separator);
  }
  return chosen;
}

bool HasComma(std::string_view cell) { return cell.find(',') != std::string_view::npos; }

template <Arithmetic T>
bool ParseCsvNumber(std::string_view cell, bool withDecimalComma, T& number) {
  std::string word(TrimBlanks(WithoutQuotes(cell)));
  if (withDecimalComma && word.find('.') != std::string::npos) return false;
  if (withDecimalComma) std::ranges::replace(word, ',', '.');
  // "2.0", "-0" and a missing number make a column real.
  if (std::integral<T>)
    return word != "-0" && word.find_first_not_of("+-0123456789") == std::string::npos &&
           ParseNumber(word, number);
  number = std::numeric_limits<T>::quiet_NaN();
  return IsMissingNumber(word) || ParseNumber(word, number);
}

template <Arithmetic T>
std::optional<std::vector<T>> ParseCsvNumbers(const CsvRow& cells, bool withDecimalComma = false) {
  std::vector<T> numbers;
  for (const std::string_view cell : cells) {
    if (!ParseCsvNumber(cell, withDecimalComma, numbers.emplace_back())) return {};
  }
  return numbers;
}

UnknownArrayHandle ParseCsvStrings(const CsvRow& cells) {
  std::vector<std::string> strings;
  for (const std::string_view cell : cells) strings.push_back(GetCsvText(cell));
  return UnknownArrayHandle(std::move(strings));
}

/// Text among numbers is a unit, a total or a number in some other spelling, and not a column of text.
void RefuseStrayText(const InputFile& file, const CsvRow& cells) {
  const auto isNumber = [](std::string_view cell) {
    Float64 number = 0;
    return ParseCsvNumber(cell, false, number) || ParseCsvNumber(cell, true, number);
  };
  const auto numbers = std::ranges::count_if(cells, [&](std::string_view cell) {
    return !cell.starts_with('"') && !IsMissingNumber(cell) && isNumber(cell);
  });
  if (numbers == 0 || numbers < std::ssize(cells) - std::ranges::count_if(cells, isNumber)) return;
  auto stray = std::ranges::find_if_not(cells, isNumber);
  if (stray == cells.end()) stray = std::ranges::find_if(cells, HasComma);
  Fail(
      "line {}: {} is not a number like the others; write it as a plain one, remove its row, or quote the "
      "others as text",
      file.GetLine(stray->data()), Quoted(WithoutQuotes(*stray)));
}

/// Whether commas could be marking thousands, as in 1,234.
bool MayGroupThousands(std::string_view cell) {
  std::string_view word = WithoutQuotes(cell);
  word.remove_prefix(word.starts_with('-') ? 1 : 0);
  const std::size_t comma = word.find(',');
  return comma == std::string_view::npos ||
         (comma >= 1 && comma <= 3 && word[0] != '0' && word.size() == comma + 4);
}

/// The narrowest of integers, reals and text that holds all cells.
UnknownArrayHandle ParseCsvColumn(const InputFile& file, const CsvRow& cells, char separator,
                                  bool quotesMarkText) {
  const auto isMarked = [](std::string_view cell) { return cell.starts_with('"') && !HasComma(cell); };
  if (quotesMarkText && std::ranges::any_of(cells, isMarked)) return ParseCsvStrings(cells);
  if (auto numbers = ParseCsvNumbers<Int64>(cells)) return cont::make_ArrayHandleMove(std::move(*numbers));
  if (auto numbers = ParseCsvNumbers<UInt64>(cells)) return cont::make_ArrayHandleMove(std::move(*numbers));
  if (auto numbers = ParseCsvNumbers<Float64>(cells)) return cont::make_ArrayHandleMove(std::move(*numbers));
  if (auto numbers = ParseCsvNumbers<Float64>(cells, true)) {
    // Only where the comma is a decimal mark do spreadsheets separate with semicolons.
    if (separator != ';' && std::ranges::all_of(cells, MayGroupThousands)) {
      const auto cell = std::ranges::find_if(cells, HasComma);
      Fail("the comma in {} may mark decimals or thousands; write decimals with a point, and no thousands",
           Quoted(WithoutQuotes(*cell)));
    }
    return cont::make_ArrayHandleMove(std::move(*numbers));
  }
  RefuseStrayText(file, cells);
  return ParseCsvStrings(cells);
}

/// Whether a whole number has leading zeros, or more digits than a column of `type` keeps.
bool HasLostDigits(std::string_view cell, ScalarType type) {
  const std::string_view word = WithoutQuotes(cell);
  const bool isLong = type == ScalarType::Float64 && word.size() > 15;
  if (word.size() < 2 || (word[0] != '0' && !isLong) ||
      word.find_first_not_of("0123456789") != std::string_view::npos)
    return false;
  Float64 number = 0;
  return word[0] == '0' || !ParseNumber(word, number) || fmt::format("{:.0f}", number) != word;
}

}  // namespace

DataTree ReadCsv(const InputFile& file) {
  std::string_view text = file.GetText();
  if (text.substr(0, 4096).find('\0') != std::string_view::npos)
    Fail("it is not text; save it as CSV in UTF-8");
  const char separator = FindCsvSeparator(file, text);
  const CsvRow header = TakeCsvRow(file, text, separator);
  if (std::ssize(header) > MostFields) Fail("it has more than the limit of {} columns", MostFields);
  const auto isName = [](std::string_view cell) { return cell.empty() || cell.starts_with('"'); };
  if (header.size() > 1 && std::ranges::none_of(header, isName) && ParseCsvNumbers<Float64>(header))
    Fail("its first row holds numbers; add a row with the names of the columns");
  std::vector<CsvRow> columns(header.size());
  for (CsvRow row; !(row = TakeCsvRow(file, text, separator)).empty();) {
    while (row.size() > header.size() && row.back().empty()) row.pop_back();
    if (row.size() != header.size()) {
      Fail(
          "line {} has {} values, but the header in line {} has {} names; the first row must name every "
          "column",
          file.GetLine(row[0].data()), row.size(), file.GetLine(header[0].data()), header.size());
    }
    for (std::size_t column = 0; column < row.size(); ++column) columns[column].push_back(row[column]);
  }

  // Some programs quote every cell, and then quotes say nothing.
  const auto isQuoted = [](std::string_view cell) {
    return cell.starts_with('"') && !NeedsCsvQuotes(WithoutQuotes(cell));
  };
  const bool quotesAll = std::ranges::any_of(header, isQuoted);
  DataTree tree = DataSet();
  for (std::size_t first = 0, width = 1; first < header.size(); first += width) {
    std::string name = GetCsvText(header[first]);
    const std::string stem = name.substr(0, name.size() - std::min<std::size_t>(name.size(), 2));
    width = 1;
    while (name.ends_with(":0") && first + width < header.size() &&
           GetCsvText(header[first + width]) == fmt::format("{}:{}", stem, width))
      ++width;
    if (width > 1) name = stem;
    CsvRow cells;
    for (std::size_t i = 0; i < columns[first].size() * width; ++i)
      cells.push_back(columns[first + i % width][i / width]);
    // Spreadsheets leave empty columns behind.
    if (header[first].empty() && std::ranges::all_of(cells, &std::string_view::empty)) continue;
    const UnknownArrayHandle values = InContext(
        "the column " + Quoted(name), [&] { return ParseCsvColumn(file, cells, separator, !quotesAll); });
    const ScalarType type = values.GetComponentType();
    const auto isChanged = [type](std::string_view cell) { return HasLostDigits(cell, type); };
    if (const auto cell = std::ranges::find_if(cells, isChanged);
        type != ScalarType::String && cell != cells.end())
      tree.Unread.push_back(fmt::format("all the digits of {} in the column {}", *cell, Quoted(name)));
    AddFileField(*tree.Leaf, {name, Association::WholeDataSet, Regroup(values, static_cast<Id>(width))});
  }
  return tree;
}

}  // namespace vizlet::converters::detail
