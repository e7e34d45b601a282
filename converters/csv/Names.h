// The names of the columns, from a line that need not be cut as the rows are.
#pragma once

#include "converters/csv/Cells.h"

namespace vizlet::converters::detail {

/// For each item of a row whose cells are set apart by blanks, how many cells it has: 1, or more for a vector
/// in parentheses.
std::vector<std::size_t> MeasureItems(std::string_view line, const CsvRow& row);

/// A name for each cell, with any quotes, if `line` can be cut into one for each cell or for each item.
/// Otherwise none. The cells of a vector `U` are `U:0`, `U:1` and so on.
std::vector<std::string> FitNames(std::string_view line, const std::vector<std::size_t>& items);

/// The same with the names `column1`, `column2` and so on.
std::vector<std::string> MakeUpNames(const std::vector<std::size_t>& items);

/// The words of a line. What is in quotes, parentheses or brackets stays whole.
std::vector<std::string> SplitNameWords(std::string_view line);

/// Whether a word is made of the symbols of usual units, as `mm`, `kg/m^3` and `-` are.
bool IsUnit(std::string_view word);

}  // namespace vizlet::converters::detail
