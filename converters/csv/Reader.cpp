#include <algorithm>
#include <limits>
#include <optional>

#include "converters/build/Values.h"
#include "converters/csv/Csv.h"
#include "converters/csv/Layout.h"
#include "converters/csv/Names.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

constexpr const char* TableAdvice =
    "a table has the same columns in each row, set apart by commas, semicolons, tabs or blanks";

std::string GetCsvText(std::string_view cell) {
  const std::string_view inner = WithoutQuotes(cell);
  std::string text;
  for (std::size_t i = inner.starts_with('\'') && LooksLikeFormula(inner) ? 1 : 0; i < inner.size(); ++i) {
    text += inner[i];
    if (inner.size() < cell.size() && inner.substr(i).starts_with("\"\"")) ++i;
  }
  return text;
}

bool HasComma(std::string_view cell) { return cell.find(',') != std::string_view::npos; }

template <Arithmetic T>
bool ParseCsvNumber(std::string_view word, T& number) {
  // "2.0", "-0" and a missing number make a column real.
  if (std::integral<T>)
    return word != "-0" && word.find_first_not_of("+-0123456789") == std::string::npos &&
           ParseNumber(word, number);
  if (ParseNumber(word, number)) return true;
  number = std::numeric_limits<T>::quiet_NaN();
  return IsMissingNumber(word);
}

template <Arithmetic T>
std::optional<UnknownArrayHandle> ParseCsvNumbersAs(const CsvRow& cells, DigitMarks marks) {
  std::vector<T> numbers;
  std::string plain;
  for (const std::string_view cell : cells) {
    const std::string_view word = TrimBlanks(WithoutQuotes(cell));
    T& number = numbers.emplace_back();
    if (marks == DigitMarks::Point && ParseCsvNumber(word, number)) continue;
    if (!RespellNumber(word, marks, plain) || !ParseCsvNumber(plain, number)) return {};
  }
  return cont::make_ArrayHandleMove(std::move(numbers));
}

/// The narrower of integers and reals that holds all cells, if they are all written with these marks.
std::optional<UnknownArrayHandle> ParseCsvNumbers(const CsvRow& cells, DigitMarks marks) {
  if (auto numbers = ParseCsvNumbersAs<Int64>(cells, marks)) return numbers;
  if (auto numbers = ParseCsvNumbersAs<UInt64>(cells, marks)) return numbers;
  return ParseCsvNumbersAs<Float64>(cells, marks);
}

UnknownArrayHandle ParseCsvStrings(const CsvRow& cells) {
  std::vector<std::string> strings;
  for (const std::string_view cell : cells) strings.push_back(GetCsvText(cell));
  return UnknownArrayHandle(std::move(strings));
}

/// Text among numbers is a unit, a total or a number in some other spelling, and not a column of text.
void RefuseStrayText(const InputFile& file, const CsvRow& cells) {
  const auto isNumber = [](std::string_view cell) {
    return IsMissingNumber(TrimBlanks(WithoutQuotes(cell))) || IsCsvNumber(cell);
  };
  const auto numbers = std::ranges::count_if(cells, [&](std::string_view cell) {
    return !cell.starts_with('"') && !IsMissingNumber(cell) && isNumber(cell);
  });
  if (numbers == 0 || numbers < std::ssize(cells) - std::ranges::count_if(cells, isNumber)) return;
  auto stray = std::ranges::find_if_not(cells, isNumber);
  if (stray == cells.end()) stray = std::ranges::find_if(cells, HasComma);
  if (stray == cells.end()) return;
  Fail(
      "line {}: {} is not a number like the others; write it as a plain one, remove its row, or quote the "
      "others as text",
      file.GetLine(stray->data()), Quoted(WithoutQuotes(*stray)));
}

/// What the whole table says about how to read its cells.
struct CsvHabits {
  char Separator;
  bool QuotesMarkText;
  bool HasDecimalCommas;
};

bool HasDecimalCommas(const CsvTable& table) {
  const auto isDecimal = [](std::string_view cell) {
    return HasComma(cell) && IsCsvNumber(cell) && !ParseCsvNumbers({cell}, DigitMarks::PointAndCommas);
  };
  return std::ranges::any_of(table.Columns, [&](const CsvRow& cells) {
    return std::any_of(cells.begin(), cells.begin() + std::min<std::ptrdiff_t>(std::ssize(cells), 1000),
                       isDecimal);
  });
}

/// Refuses a column whose `mark` reads as well with the `other` meaning.
void RefuseTwoReadings(const InputFile& file, const CsvRow& cells, char mark, DigitMarks other) {
  const auto marked = std::ranges::find_if(
      cells, [mark](std::string_view cell) { return cell.find(mark) != std::string::npos; });
  if (marked == cells.end() || !ParseCsvNumbers(cells, other)) return;
  Fail("line {}: the {} in {} may mark decimals or thousands; write decimals with a point, and no thousands",
       file.GetLine(marked->data()), mark == ',' ? "comma" : "point", Quoted(WithoutQuotes(*marked)));
}

/// The narrowest of integers, reals and text that holds all cells.
UnknownArrayHandle ParseCsvColumn(const InputFile& file, const CsvRow& cells, const CsvHabits& habits) {
  const auto isMarked = [](std::string_view cell) { return cell.starts_with('"') && !HasComma(cell); };
  if (habits.QuotesMarkText && std::ranges::any_of(cells, isMarked)) return ParseCsvStrings(cells);
  if (auto numbers = ParseCsvNumbers(cells, DigitMarks::Point)) {
    if (habits.HasDecimalCommas) RefuseTwoReadings(file, cells, '.', DigitMarks::CommaAndPoints);
    return *numbers;
  }
  // Only where the comma is a decimal mark do spreadsheets separate with semicolons.
  const bool expectsCommas = habits.Separator == ';' || habits.HasDecimalCommas;
  if (auto numbers = ParseCsvNumbers(cells, DigitMarks::Comma)) {
    if (!expectsCommas) RefuseTwoReadings(file, cells, ',', DigitMarks::PointAndCommas);
    return *numbers;
  }
  if (auto numbers = ParseCsvNumbers(cells, DigitMarks::PointAndCommas)) return *numbers;
  // Elsewhere, 192.168.100.200 is more likely an address than a number.
  if (auto numbers = ParseCsvNumbers(cells, DigitMarks::CommaAndPoints); numbers && expectsCommas)
    return *numbers;
  RefuseStrayText(file, cells);
  return ParseCsvStrings(cells);
}

/// Whether a line without quotes has four words of letters, or more.
bool IsProse(std::string_view line) {
  if (line.starts_with('"')) return false;
  const auto isLetters = [](const std::string& word) {
    return std::ranges::none_of(word, [](char c) { return (c >= '0' && c <= '9') || c == '_'; }) &&
           std::ranges::any_of(word, [](unsigned char c) { return c >= 'A'; });
  };
  return std::ranges::count_if(SplitNameWords(line), isLetters) >= 4;
}

/// Lines of prose, or of numbers that no separator parts evenly, are not a column of text.
void RefuseLinesOfText(const InputFile& file, std::string_view name, const CsvRow& cells) {
  const auto line = std::ranges::find_if(cells, [](std::string_view cell) {
    return !cell.starts_with('"') && (cell.find(" = ") != std::string::npos ||
                                      std::ranges::count_if(SplitNameWords(cell), IsCsvNumber) > 1);
  });
  if (line != cells.end())
    Fail("line {}: {} is not a row of a table; {}", file.GetLine(line->data()), Quoted(*line), TableAdvice);
  if (2 * (std::ranges::count_if(cells, IsProse) + (IsProse(name) ? 1 : 0)) > std::ssize(cells) + 1)
    Fail("it is prose, and no table; {}. For one column of sentences, put each in quotes", TableAdvice);
}

/// Whether a whole number has leading zeros, or more digits than a column of `type` keeps.
bool HasLostDigits(std::string_view cell, ScalarType type) {
  std::string_view word = WithoutQuotes(cell);
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const bool isLong = type == ScalarType::Float64 && word.size() > 15;
  if (word.size() < 2 || (word[0] != '0' && !isLong) ||
      word.find_first_not_of("0123456789") != std::string_view::npos)
    return false;
  Float64 number = 0;
  return word[0] == '0' || !ParseNumber(word, number) || fmt::format("{:.0f}", number) != word;
}

/// A cut in the last number shows only where all those above it have one width and an exponent.
void RefuseCutLastCell(const InputFile& file, const CsvRow& cells) {
  if (cells.size() < 3 || cells.back().empty() || !file.GetBytes().ends_with(cells.back())) return;
  const auto getShape = [](std::string_view cell) {
    std::string shape(cell.substr(cell.starts_with('-') ? 1 : 0));
    std::ranges::replace_if(
        shape, [](char c) { return c >= '0' && c <= '9'; }, '0');
    std::ranges::replace(shape, '-', '+');
    return shape;
  };
  const std::string whole = getShape(cells[0]);
  const std::string last = getShape(cells.back());
  if (!whole.starts_with("0.0000") || whole.find_first_of("eEdD") == std::string::npos ||
      last.size() >= whole.size() || !whole.starts_with(last))
    return;
  if (std::all_of(cells.begin(), cells.end() - 1,
                  [&](std::string_view cell) { return getShape(cell) == whole; }))
    Fail("line {}: the file is cut short inside its last number", file.GetLine(cells.back().data()));
}

}  // namespace

DataTree ReadCsv(const InputFile& file) {
  const CsvTable table = SplitCsvTable(file);
  const std::vector<std::string>& header = table.Names;
  const std::vector<CsvRow>& columns = table.Columns;
  // Some programs quote every cell, and then quotes say nothing.
  const auto isQuoted = [](std::string_view cell) {
    return cell.starts_with('"') && !NeedsCsvQuotes(WithoutQuotes(cell));
  };
  const CsvHabits habits{table.Separator, std::ranges::none_of(header, isQuoted), HasDecimalCommas(table)};
  if (!columns.empty()) RefuseCutLastCell(file, columns.back());
  DataTree tree = DataSet();
  if (!table.UnfitNames.empty())
    tree.Unread.push_back(
        fmt::format("the line {}, which does not name each column", Quoted(table.UnfitNames)));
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
    const UnknownArrayHandle values =
        InContext("the column " + Quoted(name), [&] { return ParseCsvColumn(file, cells, habits); });
    const ScalarType type = values.GetComponentType();
    const auto isChanged = [type](std::string_view cell) { return HasLostDigits(cell, type); };
    if (const auto cell = std::ranges::find_if(cells, isChanged);
        type != ScalarType::String && cell != cells.end())
      tree.Unread.push_back(fmt::format("all the digits of {} in the column {}", *cell, Quoted(name)));
    if (header.size() == 1 && (type == ScalarType::String || cells.empty()))
      RefuseLinesOfText(file, header[0], cells);
    Field field(name, Association::WholeDataSet, Regroup(values, static_cast<Id>(width)));
    if (first < table.Units.size() && table.Units[first] != "-") field.SetUnits(table.Units[first]);
    AddFileField(*tree.Leaf, field);
  }
  return tree;
}

DataTree ReadTextTable(const InputFile& file) {
  DataTree tree = ReadCsv(file);
  const auto isText = [](const Field& column) { return column.GetComponentType() == ScalarType::String; };
  if (tree.Leaf->GetNumberOfFields() < 2 && std::ranges::all_of(tree.Leaf->GetFields(), isText))
    Fail("it is text, but no table; {}", TableAdvice);
  return tree;
}

}  // namespace vizlet::converters::detail
