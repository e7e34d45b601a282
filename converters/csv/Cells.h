// The rows and cells of a text table, and the spellings of its numbers.
#pragma once

#include <optional>

#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// A row's cells as they stand in the file, quotes and all.
using CsvRow = std::vector<std::string_view>;

/// The separator that stands for any run of blanks and tabs. The parentheses round vectors then go too,
/// and so does a comment after `# `.
inline constexpr char CsvBlanks = ' ';

/// Takes a line, with its ending, from `text`, and gives it without the blanks at its ends.
std::string_view TakeCsvLine(std::string_view& text);

/// Takes one row from `text`, which is a line unless a quote holds more. Throws for a quote that stays open.
void TakeCsvRow(const InputFile& file, std::string_view& text, char separator, CsvRow& row);

/// What follows the mark, if `text` starts with a comment. A rule of dashes is an empty comment.
std::optional<std::string_view> FindCsvComment(std::string_view text);

/// The number of cells up to the last one that is not empty.
std::size_t CountUsedCells(const CsvRow& row);

std::string_view WithoutQuotes(std::string_view cell);

/// The marks of decimals and of thousands. Blanks and apostrophes may group digits in any of them.
enum class DigitMarks { Point, Comma, PointAndCommas, CommaAndPoints };

/// Writes a number as C spells it into `plain`. False if its marks are not the given ones.
bool RespellNumber(std::string_view word, DigitMarks marks, std::string& plain);

/// Whether a cell is a number in any spelling. A missing one is not.
bool IsCsvNumber(std::string_view cell);

}  // namespace vizlet::converters::detail
