#pragma once

#include "converters/build/Values.h"
#include "converters/text/InputFile.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {

/// A place in a part of a file, from which words, lines, numbers and bytes are taken. Copy it to look ahead.
class VIZLET_EXPORT Scanner {
public:
  Scanner(const InputFile& file, std::string_view part) : file_(&file), rest_(part), last_(part.data()) {}

  std::string_view GetRest() const { return rest_; }
  /// Skips blanks, and says whether that was all.
  bool AtEnd();

  /// The next word; empty at the end, and for `WordOnLine` at the end of the line.
  std::string_view Word();
  std::string_view WordOnLine();
  /// Takes the next word if it is `keyword`, in any case.
  bool Accept(std::string_view keyword);
  /// The rest of the line, without its ending.
  std::string_view Line();
  std::string_view Take(Id bytes);

  /// The next word as a number.
  template <Arithmetic T>
  T Number() {
    const std::string_view word = Word();
    T value{};
    if (!ParseNumber(word, value)) FailAtNumber(word, cont::ScalarTypeOf<T>());
    return value;
  }
  /// The next word as a count from 0 to `most`.
  Id Count(Id most = MostItems);

  /// Throws unless the rest is long enough for `count` values of `bits` each. Call it before allocating.
  void CheckRoom(Id count, Id bits) const;
  /// The words in the rest, which is not taken.
  Id CountWords() const;

  /// Reads `count` numbers of `type`, in parallel: from words, and from bytes.
  void ReadText(char* to, ScalarType type, Id count);
  void ReadBinary(Stored stored, char* to, ScalarType type, Id count);

  /// Throws `ErrorFile` with the line of the last word.
  [[noreturn]] void FailHere(const std::string& cause) const;

private:
  [[noreturn]] void FailAtNumber(std::string_view word, ScalarType type) const;

  const InputFile* file_;
  std::string_view rest_;
  const char* last_;
};

}  // namespace vizlet::converters::detail
