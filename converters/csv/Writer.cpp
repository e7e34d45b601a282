#include <algorithm>

#include "converters/build/Cells.h"
#include "converters/build/Fit.h"
#include "converters/build/Ghosts.h"
#include "converters/csv/Cells.h"
#include "converters/csv/Csv.h"
#include "converters/text/OutputFile.h"

namespace vizlet::converters::detail {
namespace {

void AppendCsvText(std::string& row, std::string_view text, bool isWholeRow = false) {
  // In a table of one column, blanks and bars could pass for separators.
  const bool quoted =
      NeedsCsvQuotes(text) || (isWholeRow && text.find_first_of(" |") != std::string_view::npos);
  if (quoted) row += '"';
  if (LooksLikeFormula(text)) row += '\'';
  for (const char c : text) row.append(c == '"' ? 2 : 1, c);
  if (quoted) row += '"';
}

/// The fields that become columns. The others are reported.
std::vector<Field> ChooseCsvColumns(DataSet data, FileOutput& output) {
  const auto isValues = [](const Field& field) { return field.GetName() != cont::GhostFieldName; };
  const auto has = [&](Association association) {
    return std::ranges::any_of(data.GetFields(), [&](const Field& field) {
      return field.GetAssociation() == association && isValues(field);
    });
  };
  const Association rows = data.IsTable()                                         ? Association::WholeDataSet
                           : has(Association::Cells) && !has(Association::Points) ? Association::Cells
                                                                                  : Association::Points;
  if (rows == Association::Cells) output.Lose("the points");
  if (data.GetNumberOfCells() > 0) output.Lose("the cells' shapes and points");
  if (!data.IsTable() && data.HasField(cont::GhostFieldName)) {
    LoseBlanked(data, output);
    for (const Field& field : data.GetFields()) {
      if (field.GetAssociation() != rows && isValues(field)) output.Lose(Describe(field));
    }
    data = rows == Association::Cells ? WithoutGhostCells(data) : WithoutGhostPoints(data);
  }
  std::vector<Field> columns;
  if (rows == Association::Points) columns.emplace_back("Points", rows, GetExplicitPoints(data));
  for (const Field& field : data.GetFields()) {
    if (field.GetAssociation() != rows ||
        (!columns.empty() && field.GetNumberOfValues() != columns[0].GetNumberOfValues())) {
      output.Lose(Describe(field));
      continue;
    }
    columns.push_back(field);
    LoseLabels(field, output);
  }
  return columns;
}

}  // namespace

bool NeedsCsvQuotes(std::string_view text) {
  return text.find_first_of(",;\"\t\r\n") != std::string_view::npos || TrimBlanks(text) != text ||
         IsMissingNumber(text) || IsCsvNumber(text) || (FindCsvComment(text) && !LooksLikeFormula(text));
}

void WriteCsv(const DataTree& tree, FileOutput& output) {
  struct Column {
    ScalarType Type;
    Id Components;
    const char* Numbers;
    const std::string* Strings;
  };
  const std::vector<Field> fields = ChooseCsvColumns(FitInOneDataSet(tree, output), output);
  std::vector<Column> columns;
  std::string header;
  Id width = 0;
  for (const Field& field : fields) {
    const bool isText = field.GetComponentType() == ScalarType::String;
    const Id components = field.GetNumberOfComponents();
    columns.push_back({field.GetComponentType(), components,
                       isText ? nullptr : GetBytes(field.GetData()).data(),
                       isText ? field.GetData().GetStrings().data() : nullptr});
    for (Id i = 0; i < components; ++i)
      AppendCsvText(header += width++ > 0 ? "," : "",
                    components > 1 ? fmt::format("{}:{}", field.GetName(), i) : field.GetName(),
                    fields.size() == 1 && components == 1 && field.GetNumberOfValues() == 0);
  }
  OutputFile file(output.GetPath());
  file.Write(header + '\n');
  file.WriteItems(
      fields.empty() ? 0 : fields[0].GetNumberOfValues(), width, [&](Id begin, Id end, std::string& text) {
        for (Id row = begin; row < end; ++row) {
          for (const Column& column : columns) {
            for (Id i = row * column.Components; i < (row + 1) * column.Components; ++i, text += ',')
              column.Type == ScalarType::String ? AppendCsvText(text, column.Strings[i], width == 1)
                                                : AppendNumber(text, column.Numbers, column.Type, i);
          }
          text.back() = '\n';
        }
      });
  file.Close();
}

}  // namespace vizlet::converters::detail
