#pragma once

#include "converters/csv/Cells.h"

namespace vizlet::converters::detail {

/// A text table, cut into cells that still lie in its file.
struct CsvTable {
  char Separator = ',';
  /// One for each column, with any quotes.
  std::vector<std::string> Names;
  /// The same from a row of units, if there is one.
  std::vector<std::string> Units;
  std::vector<CsvRow> Columns;
  /// Whether it has comments or titles, which are not kept.
  bool HasRemarks = false;
  /// A line in the place of the names that does not fit the columns.
  std::string_view UnfitNames;
};

/// Finds the separator, the names and the rows. Throws for a row of another length.
CsvTable SplitCsvTable(const InputFile& file);

}  // namespace vizlet::converters::detail
