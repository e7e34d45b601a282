#include "converters/csv/Names.h"

#include <algorithm>
#include <numeric>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

using ColumnNames = std::vector<std::string>;

ColumnNames SplitNamesAt(std::string_view line, std::string_view separator) {
  ColumnNames names;
  for (std::size_t start = 0, end = 0; start < line.size(); start = end + separator.size()) {
    end = std::min(line.find(separator, start), line.size());
    if (const std::string_view name = TrimBlanks(line.substr(start, end - start)); !name.empty())
      names.emplace_back(name);
  }
  return names;
}

/// `Time (s)` is one name.
ColumnNames JoinUnitsToNames(const ColumnNames& words) {
  ColumnNames names;
  for (const std::string& word : words) {
    if (!names.empty() && (word.starts_with('(') || word.starts_with('['))) {
      (names.back() += ' ') += word;
    } else {
      names.push_back(word);
    }
  }
  return names;
}

/// OpenFOAM's `forces(pressure viscous)` and `(total_x total_y total_z)` are several names.
ColumnNames ExpandNameLists(const ColumnNames& words) {
  ColumnNames names;
  for (const std::string& word : words) {
    const std::size_t open = word.find('(');
    const ColumnNames listed = open != std::string::npos && word.ends_with(')')
                                   ? SplitNameWords(word.substr(open + 1, word.size() - open - 2))
                                   : ColumnNames();
    if (listed.size() < 2) {
      names.push_back(word);
      continue;
    }
    for (const std::string& name : listed)
      names.push_back(
          open == 0 ? name : fmt::format("{}_{}", word.substr(0, std::min<std::size_t>(open, 100)), name));
  }
  return names;
}

ColumnNames NameCellsOfItems(const ColumnNames& names, const std::vector<std::size_t>& items) {
  ColumnNames cells;
  for (std::size_t item = 0; item < items.size(); ++item) {
    for (std::size_t cell = 0; cell < items[item]; ++cell)
      cells.push_back(items[item] == 1 ? names[item]
                                       : fmt::format("{}:{}", WithoutQuotes(names[item]), cell));
  }
  return cells;
}

}  // namespace

std::vector<std::size_t> MeasureItems(std::string_view line, const CsvRow& row) {
  std::vector<std::size_t> items;
  bool isInVector = false;
  const char* end = line.data();
  for (const std::string_view cell : row) {
    const std::string_view gap(end, cell.data());
    const std::size_t mark = gap.find_last_of("()");
    if (mark != std::string_view::npos || !isInVector) items.push_back(0);
    if (mark != std::string_view::npos) isInVector = gap[mark] == '(';
    ++items.back();
    end = cell.data() + cell.size();
  }
  return items;
}

std::vector<std::string> SplitNameWords(std::string_view line) {
  ColumnNames words;
  int depth = 0;
  bool isQuoted = false;
  bool isInWord = false;
  for (const char c : line) {
    const bool separates = IsBlank(c) && depth == 0 && !isQuoted;
    if (!std::exchange(isInWord, !separates) && isInWord) words.emplace_back();
    if (isInWord) words.back() += c;
    if (c == '"') isQuoted = !isQuoted;
    if (!isQuoted && (c == '(' || c == '[')) ++depth;
    if (!isQuoted && (c == ')' || c == ']') && depth > 0) --depth;
  }
  return words;
}

std::vector<std::string> FitNames(std::string_view line, const std::vector<std::size_t>& items) {
  const std::size_t cells = std::reduce(items.begin(), items.end());
  const ColumnNames words = SplitNameWords(line);
  const auto withoutCommas = [](ColumnNames names) {
    for (std::string& name : names) {
      if (name.ends_with(',')) name.pop_back();
    }
    return names;
  };
  const ColumnNames listed = ExpandNameLists(words);
  const bool listsVectors = cells > items.size() && listed.size() > words.size();
  for (const ColumnNames& names :
       {listsVectors ? listed : ColumnNames(), SplitNamesAt(line, "\t"), SplitNamesAt(line, ","),
        SplitNamesAt(line, ";"), SplitNamesAt(line, "  "), withoutCommas(JoinUnitsToNames(words)), listed}) {
    if (names.size() == items.size()) return NameCellsOfItems(names, items);
    if (names.size() == cells) return names;
  }
  return {};
}

bool IsUnit(std::string_view word) {
  constexpr std::string_view symbols =
      " s ms us ns sec min h hr day m mm cm um nm km in ft g kg lb mol N kN MN lbf Nm kNm Pa hPa kPa MPa GPa "
      "bar mbar "
      "psi ksi atm K C degC degF \u00b0C \u00b0 deg rad J kJ MJ eV W kW MW V mV kV A mA Hz kHz rpm dB l L % "
      "ppm ";
  constexpr std::string_view marks = " /*^.-()0123456789";
  for (std::size_t start = word.find_first_not_of(marks); start < word.size();) {
    const std::size_t end = word.find_first_of(marks, start);
    if (symbols.find(fmt::format(" {} ", word.substr(start, end - start))) == std::string_view::npos)
      return false;
    start = word.find_first_not_of(marks, end);
  }
  return true;
}

std::vector<std::string> MakeUpNames(const std::vector<std::size_t>& items) {
  ColumnNames names;
  while (names.size() < items.size()) names.push_back(fmt::format("column{}", names.size() + 1));
  return NameCellsOfItems(names, items);
}

}  // namespace vizlet::converters::detail
