#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::plugin {

/// What a text format has besides words and white space.
struct TextSyntax {
  /// Each of these starts a comment, which runs to the end of its line.
  std::string Comments = "#";
  /// Each of these counts as a space, as a format with commas needs.
  std::string Separators = {};
};

/// A field in the rows of a text file, with so many numbers in each row.
struct TextColumn {
  std::string Name;
  IdComponent Components;

  TextColumn(std::string name, IdComponent components = 1) : Name(std::move(name)), Components(components) {}
  TextColumn(const char* name) : TextColumn(std::string(name)) {}
};

/// A place in a text file, from which a format reads words and numbers. It passes over blank lines, comments
/// and a byte order mark, and takes any line ends. Each mistake is an `ErrorFile` with the line, what was
/// wanted and what was found. The file is held in memory; a copy shares it, and goes on from the same place
/// by itself.
class VIZLET_EXPORT TextReader {
public:
  explicit TextReader(const std::string& path, const TextSyntax& syntax = {});

  /// Whether no word is left.
  bool IsAtEnd() const;
  /// Takes the next word if it is this one, in upper or lower case, and tells whether it was.
  bool Accept(std::string_view word);
  /// Takes the next word, which must be this one, in upper or lower case.
  void Expect(std::string_view word);

  /// In each of these, `what` names the value in an error: "the time".
  std::string ReadWord(std::string_view what);
  /// Also takes `nan`, `inf` and Fortran's `1.5D+3`.
  Float64 ReadNumber(std::string_view what);
  Int64 ReadInteger(std::string_view what);
  /// How many of something follow. It is not negative, and the rest of the file has room for them.
  Id ReadCount(std::string_view what);
  /// So many numbers, on any number of lines.
  cont::ArrayHandle<Float64> ReadNumbers(Id count, std::string_view what);
  /// The rest of the line as it stands, without the white space round it.
  std::string ReadLine();

  /// So many rows as a table. Each is a line of its own with exactly the columns' numbers.
  cont::DataSet ReadTable(Id rows, const std::vector<TextColumn>& columns);
  /// Passes over the lines that `ReadTable` would read.
  void SkipRows(Id rows);

  /// Throws `ErrorFile`, with the line of the last word that was read.
  [[noreturn]] void Fail(const std::string& cause) const;

private:
  struct File;

  std::size_t FindWord(bool staysOnLine) const;
  std::string_view TakeWord(bool staysOnLine = false);
  void StartRow(Id row, Id rows);
  [[noreturn]] void Refuse(std::string_view wanted, std::string_view found) const;

  std::shared_ptr<const File> file_;
  std::size_t at_ = 0;
};

}  // namespace vizlet::plugin
