// The first rows are cut with each separator in turn, and the one that gives the most even rows of numbers
// wins. The last of those rows is the model: it tells the width, and which columns hold numbers. The names
// are sought above the first row that is like it, and then in the last comment there. Only what lies above
// the names is taken for a title. Below them, each line is a comment or a whole row, or else the file is
// refused.
#include "converters/csv/Layout.h"

#include <algorithm>
#include <map>
#include <span>

#include "converters/csv/Csv.h"
#include "converters/csv/Names.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

struct SampledRow {
  CsvRow Cells;
  /// The text from the row's start on, and from its end on.
  std::string_view From;
  std::string_view After;
  std::size_t Numbers = 0;

  std::string_view GetLine() const { return TrimBlanks(From.substr(0, From.size() - After.size())); }
};

/// The first rows that are not comments, as one separator cuts them.
struct CsvSample {
  char Separator = ',';
  std::vector<SampledRow> Rows = {};
  SampledRow Model = {};
  Float64 Score = 0;

  std::size_t GetWidth() const { return Model.Cells.size(); }

  /// Spreadsheets pad rows with empty cells.
  bool Fits(const CsvRow& cells) const {
    return CountUsedCells(cells) <= GetWidth() && CountUsedCells(Model.Cells) <= cells.size();
  }

  /// How many of the model's numbers have a number, and how many have text, in their place in `row`.
  std::pair<int, int> Compare(const SampledRow& row) const {
    std::pair<int, int> found;
    for (std::size_t i = 0; i < std::min(GetWidth(), row.Cells.size()); ++i) {
      if (IsCsvNumber(Model.Cells[i]) && !IsMissingNumber(WithoutQuotes(row.Cells[i])))
        ++(IsCsvNumber(row.Cells[i]) ? found.first : found.second);
    }
    return found;
  }

  /// A row that starts as the model does is data even if it is damaged, so that it is refused and not
  /// skipped.
  bool IsData(const SampledRow& row) const {
    const bool startsAlike = IsCsvNumber(row.Cells[0]) && IsCsvNumber(Model.Cells[0]);
    if (const std::size_t used = CountUsedCells(row.Cells); !Fits(row.Cells))
      return row.Numbers == used ||
             (startsAlike && row.Numbers > 1 && row.Numbers >= std::min(used / 2, Model.Numbers));
    const auto [numbers, texts] = Compare(row);
    return numbers > 0 && (texts == 0 || startsAlike);
  }
};

CsvSample SampleCsv(const InputFile& file, std::string_view text, char separator) {
  CsvSample sample{separator};
  std::map<std::size_t, Float64> weights;
  try {
    for (std::size_t cells = 0;
         !text.empty() && (sample.Rows.size() < 4 || cells < 20'000) && sample.Rows.size() < 400;) {
      if (FindCsvComment(text)) {
        TakeCsvLine(text);
        continue;
      }
      SampledRow row{.Cells = {}, .From = text, .After = {}};
      TakeCsvRow(file, text, separator, row.Cells);
      if (CountUsedCells(row.Cells) == 0) continue;
      row.After = text;
      row.Numbers = AsSize(std::ranges::count_if(row.Cells, [separator](std::string_view cell) {
        // Ansys writes a whole number as "1,", but before a blank the comma is a separator.
        return IsCsvNumber(cell) && !(separator == CsvBlanks && cell.ends_with(','));
      }));
      cells += row.Cells.size();
      // A few rows of numbers outweigh many lines of titles.
      const Float64 share =
          static_cast<Float64>(row.Numbers) / static_cast<Float64>(CountUsedCells(row.Cells));
      const Float64 weight = weights[row.Cells.size()] += (1 + 7 * share) / (row.Cells.size() > 1 ? 1 : 2);
      if (weight >= sample.Score) std::tie(sample.Score, sample.Model) = std::tie(weight, row);
      sample.Rows.push_back(std::move(row));
    }
  } catch (const cont::ErrorFile&) {
    return sample;  // Cut at the wrong places, sound quotes look open.
  }
  return sample;
}

bool HoldsSeveralNumbers(const InputFile& file, std::string_view cell) {
  if (cell.find('"') != std::string_view::npos) return false;
  CsvRow words;
  TakeCsvRow(file, cell, CsvBlanks, words);
  return words.size() > 1 && std::ranges::all_of(words, IsCsvNumber);
}

/// Whether blanks set the columns apart, where `marked` is the best that any other separator does.
bool AreBlanksBetter(const InputFile& file, const CsvSample& blanks, const CsvSample& marked) {
  const SampledRow& model = blanks.Model;
  if (blanks.GetWidth() < 2 || model.Numbers == 0) return false;
  const auto fits = [&](const SampledRow& row) { return blanks.Fits(row.Cells); };
  if (marked.GetWidth() < 2)
    return model.Numbers > 1 || IsCsvNumber(model.Cells[0]) || std::ranges::all_of(blanks.Rows, fits);
  const auto isList = [&](std::string_view cell) {
    return HoldsSeveralNumbers(file, cell) && !IsCsvNumber(cell);
  };
  if (marked.Separator == '\t') return std::ranges::any_of(marked.Model.Cells, isList);
  // The commas are decimal marks, unless they also part the names.
  const auto isHeader = [&](const SampledRow& row) { return row.Numbers == 0 && marked.Fits(row.Cells); };
  return marked.Separator == ',' && model.Numbers == blanks.GetWidth() &&
         std::ranges::none_of(marked.Rows, isHeader);
}

CsvSample ChooseCsvSample(const InputFile& file, std::string_view& text) {
  // Excel's first line may name the separator.
  if (text.starts_with("sep=") && text.size() > 5 && IsBlank(text[5])) {
    const char named = std::exchange(text, text.substr(5))[4];
    return SampleCsv(file, text, named);
  }
  const auto rank = [](const CsvSample& sample) {
    return std::tuple(sample.GetWidth() > 1, sample.Score, sample.GetWidth());
  };
  CsvSample best = SampleCsv(file, text, ',');
  for (const char separator : {';', '\t', '|'}) {
    if (CsvSample other = SampleCsv(file, text, separator); rank(other) > rank(best)) best = std::move(other);
  }
  CsvSample blanks = SampleCsv(file, text, CsvBlanks);
  return AreBlanksBetter(file, blanks, best) ? blanks : best;
}

/// The units in a row such as `[s] [m/s]`; none if it is any other row.
std::vector<std::string> FindUnitsRow(const SampledRow& row, char separator) {
  std::vector<std::string> units = separator == CsvBlanks
                                       ? SplitNameWords(row.GetLine())
                                       : std::vector<std::string>(row.Cells.begin(), row.Cells.end());
  for (std::string& unit : units) {
    const std::string_view cell = WithoutQuotes(unit);
    if (cell.empty()) continue;
    if (!(cell.starts_with('[') && cell.ends_with(']')) && !(cell.starts_with('(') && cell.ends_with(')')))
      return {};
    unit = std::string(TrimBlanks(cell.substr(1, cell.size() - 2)));
  }
  return units;
}

/// Whether a row has units without brackets for the `names` above or below it.
bool HasBareUnits(const SampledRow& row, const SampledRow& names) {
  const auto areUnits = [](const SampledRow& one) {
    return std::ranges::all_of(one.Cells, IsUnit, WithoutQuotes);
  };
  return row.Cells.size() == names.Cells.size() && row.Numbers + names.Numbers == 0 && areUnits(row) &&
         !areUnits(names);
}

/// Finds the names, and leaves `Body` at the first row.
struct HeaderSearch {
  const InputFile& File;
  const CsvSample& Sample;
  CsvTable& Table;
  std::string_view Body;
  /// The row with the names, unless they are in a comment or made up.
  const SampledRow* Header = nullptr;

  void Run() {
    const std::span<const SampledRow> rows = Sample.Rows;
    const auto data = std::ranges::find_if(rows, [&](const SampledRow& row) { return Sample.IsData(row); });
    const bool hasWords = Sample.Separator == CsvBlanks;
    if (data == rows.end()) return TakeHeaderOfText();
    const std::span<const SampledRow> above(rows.begin(), data);
    if (hasWords ? TakeLineOfNames(above) : TakeFullestRow(above)) return;
    const std::string_view top = Body.substr(0, Body.size() - data->From.size());
    const auto isName = [](std::string_view cell) {
      return cell.starts_with('"') || (!IsCsvNumber(cell) && !IsMissingNumber(cell));
    };
    const bool isAllNumbers = std::ranges::none_of(data->Cells, isName) && !data->Cells[0].empty();
    if (TakeComment(top)) {
      Body = data->From;
    } else if (!hasWords && !above.empty() &&
               (CountUsedCells(above.back().Cells) > 1 || (isAllNumbers && Sample.Separator == ','))) {
      // Too few or too many names, for which the first row is refused.
      Take(above.back());
    } else if (!hasWords && !isAllNumbers) {
      Take(*data);
    } else {
      RefuseNumberedNames(*data);
      if (!above.empty()) Table.UnfitNames = above.back().GetLine();
      Table.Names = MakeUpNames(MeasureModel());
      Body = data->From;
    }
    if (Header == nullptr) Table.HasRemarks = !TrimBlanks(top).empty();
  }

private:
  std::vector<std::size_t> MeasureModel() const {
    if (Sample.Separator == CsvBlanks) return MeasureItems(Sample.Model.From, Sample.Model.Cells);
    std::vector<std::size_t> items(CountUsedCells(Sample.Model.Cells), 1);
    return items;
  }

  void Take(const SampledRow& row, const std::vector<std::string>& names = {}) {
    Table.Names = names.empty() ? std::vector<std::string>(row.Cells.begin(), row.Cells.end()) : names;
    Table.HasRemarks = !TrimBlanks(Body.substr(0, Body.size() - row.From.size())).empty();
    Header = &row;
    Body = row.After;
    const auto takeBareUnits = [&](const SampledRow& units) {
      if (!HasBareUnits(units, row)) return false;
      Table.Units.clear();
      for (const std::string_view cell : units.Cells) Table.Units.emplace_back(WithoutQuotes(cell));
      return true;
    };
    if (&row != Sample.Rows.data()) takeBareUnits(*(&row - 1));
    if (&row == &Sample.Rows.back()) return;
    const SampledRow& next = *(&row + 1);
    if (Sample.Compare(next).second == 0) return;
    if (Sample.Separator != CsvBlanks || !takeBareUnits(next))
      Table.Units = FindUnitsRow(next, Sample.Separator);
    if (Table.Units.empty()) return;
    if (Sample.Separator == CsvBlanks && Table.Units.size() != Table.Names.size()) Table.Units.clear();
    Body = next.After;
  }

  /// Without numbers, only a line of one cell can be told for a title.
  void TakeHeaderOfText() {
    const std::string_view top = TrimBlanks(Body.substr(0, Body.size() - Sample.Rows[0].From.size()));
    if (top.size() > 1 && !IsBlank(top[1]) && Sample.GetWidth() > 1 && TakeComment(top)) {
      Body = Sample.Rows[0].From;
      return;
    }
    const auto wide =
        std::ranges::find_if(Sample.Rows, [](const SampledRow& row) { return row.Cells.size() > 1; });
    Take(wide != Sample.Rows.end() ? *wide : Sample.Rows[0]);
  }

  bool TakeFullestRow(std::span<const SampledRow> rows) {
    const SampledRow* fullest = nullptr;
    for (const SampledRow& row : rows) {
      if (&row != &rows.back() && HasBareUnits(row, *(&row + 1)) && fullest == nullptr) continue;
      if (Sample.Fits(row.Cells) &&
          (fullest == nullptr || CountUsedCells(row.Cells) > CountUsedCells(fullest->Cells)))
        fullest = &row;
    }
    if (fullest == nullptr) return Sample.Separator == '\t' && TakeLineOfNames(rows);
    Take(*fullest);
    return true;
  }

  /// A title may have as many words as there are columns, so the lowest line that fits has the names.
  bool TakeLineOfNames(std::span<const SampledRow> rows) {
    for (const bool mayHaveNumbers : {false, true}) {
      for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
        const bool isUnits =
            row + 1 != rows.rend() && !row->GetLine().starts_with("(\"") &&
            (!FindUnitsRow(*row, Sample.Separator).empty() || HasBareUnits(*row, *(row + 1)));
        if (isUnits || (!mayHaveNumbers && Sample.Compare(*row).first > 0)) continue;
        const std::vector<std::string> names = FitNames(row->GetLine(), MeasureModel());
        if (names.empty()) break;
        Take(*row, names);
        return true;
      }
    }
    return false;
  }

  bool TakeComment(std::string_view top) {
    std::string_view last;
    std::string_view before;
    for (; !top.empty(); TakeCsvLine(top)) {
      if (const std::string_view words = FindCsvComment(top).value_or(""); !words.empty())
        before = std::exchange(last, words);
    }
    // OpenFOAM's probes have their numbers in one comment, and "Time" in the next.
    std::string line(last);
    if (last == "Time" && before.starts_with("Probe")) {
      for (const std::string& number : SplitNameWords(before.substr(5))) (line += "\tProbe ") += number;
    } else if (Sample.Separator != CsvBlanks && last.starts_with(Sample.Separator)) {
      line.insert(0, "#");
    }
    Table.Names = FitNames(line, MeasureModel());
    return !Table.Names.empty();
  }

  /// pandas names columns 0, 1, 2 and so on, which could as well be values.
  void RefuseNumberedNames(const SampledRow& row) const {
    if (Sample.Separator != ',' || row.Cells.size() < 2) return;
    for (std::size_t i = 0; i < row.Cells.size(); ++i) {
      if (row.Cells[i] != std::to_string(i)) return;
    }
    Fail("line {} may hold values or the names of the columns; put names in words in the first row",
         File.GetLine(row.From.data()));
  }
};

void AddCsvRow(const InputFile& file, const CsvRow& row, std::size_t least, CsvTable& table) {
  const std::size_t size = table.Separator == CsvBlanks ? row.size() : CountUsedCells(row);
  if (row.size() < least || size > table.Columns.size()) {
    Fail(
        "line {} has {} values, but the table has {} columns; each row needs a value, and the header a name, "
        "for every column",
        file.GetLine(row[0].data()), row.size() < least ? row.size() : CountUsedCells(row),
        table.Columns.size());
  }
  for (std::size_t column = 0; column < table.Columns.size(); ++column)
    table.Columns[column].push_back(column < row.size() ? row[column] : row[0].substr(0, 0));
}

/// Fluent's XY plots: a title, the labels of the axes, and then each curve in parentheses after its name.
CsvTable SplitFluentPlot(const InputFile& file, std::string_view text) {
  CsvTable table{CsvBlanks, {"x", "y", "curve"}, {}, std::vector<CsvRow>(3), true, {}};
  std::optional<std::string_view> curve;
  for (CsvRow row; !text.empty();) {
    TakeCsvRow(file, text, CsvBlanks, row);
    if (row.empty() || row[0] == "title") continue;
    if (row[0] == "labels" && row.size() == 3) {
      std::copy(row.begin() + 1, row.end(), table.Names.begin());
    } else if (row[0] == "xy/key/label" && row.size() > 1) {
      curve = row[1];
    } else if (row[0] == ")") {
      curve.reset();
    } else if (!row[0].starts_with("xy/")) {
      if (!curve || row.size() != 2)
        Fail("line {} is not two numbers of a curve", file.GetLine(row[0].data()));
      row.push_back(*curve);
      AddCsvRow(file, row, 3, table);
    }
  }
  if (curve) Fail("it ends inside the curve {}", Quoted(WithoutQuotes(*curve)));
  return table;
}

}  // namespace

CsvTable SplitCsvTable(const InputFile& file) {
  std::string_view text = file.GetText();
  const std::string_view head = text.substr(0, 4096);
  if (head.find('\0') != std::string_view::npos) Fail("it is not text; save it as CSV in UTF-8");
  if (head.find("((xy/key/label ") != std::string_view::npos) return SplitFluentPlot(file, text);
  const CsvSample sample = ChooseCsvSample(file, text);
  CsvTable table;
  table.Separator = sample.Separator;
  HeaderSearch search{file, sample, table, text};
  if (!sample.Rows.empty()) search.Run();
  if (std::ssize(table.Names) > MostFields) Fail("it has more than the limit of {} columns", MostFields);
  table.Columns.resize(table.Names.size());
  std::size_t least = table.Names.size();
  while (least > sample.GetWidth() && table.Names[least - 1].empty()) --least;

  // A first column of text may hold what looks like a comment, such as #ff0000.
  const bool startsWithText =
      table.Separator != CsvBlanks && !sample.Rows.empty() && !IsCsvNumber(sample.Model.Cells[0]);
  const auto isRow = [&](std::string_view line) {
    return startsWithText && line.size() > 1 && (least > 1 || !IsBlank(line[1])) &&
           AsSize(std::ranges::count(line, table.Separator)) + 1 >= least;
  };
  CsvRow row;
  for (text = search.Body; !text.empty();) {
    if (std::string_view after = text; FindCsvComment(text) && !isRow(TakeCsvLine(after))) {
      table.HasRemarks = true;
      text = after;
      continue;
    }
    TakeCsvRow(file, text, table.Separator, row);
    // A solver that is started again repeats its header.
    const bool isHeader = search.Header != nullptr && sample.Model.Numbers > search.Header->Numbers &&
                          row == search.Header->Cells;
    if (CountUsedCells(row) > 0 && !isHeader) AddCsvRow(file, row, least, table);
  }
  if (table.Names.empty() && table.HasRemarks) Fail("it has only comments, and no rows yet");
  return table;
}

}  // namespace vizlet::converters::detail
