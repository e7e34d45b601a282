#pragma once

#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// Reads a table. Columns named `U:0`, `U:1` and so on are the components of one field.
DataTree ReadCsv(const InputFile& file);

/// Reads a table from a file whose extension does not promise one, and so refuses a single column of text.
DataTree ReadTextTable(const InputFile& file);

/// Writes a table; of a mesh, a row for each point, or for each cell if only the cells have fields. Ghosts
/// get none.
void WriteCsv(const DataTree& tree, FileOutput& output);

/// Whether a word is how R, pandas or a spreadsheet writes a missing number.
inline bool IsMissingNumber(std::string_view word) {
  return word.empty() || SameWord(word, "NA") || SameWord(word, "N/A") || word == "#N/A" ||
         SameWord(word, "null");
}

/// Whether text would be cut up, or taken for a number or a comment, without quotes.
bool NeedsCsvQuotes(std::string_view text);

/// Whether a spreadsheet would take this text, less any apostrophes before it, for a formula. Such text is
/// written with one apostrophe more, and read with one less.
constexpr bool LooksLikeFormula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

}  // namespace vizlet::converters::detail
