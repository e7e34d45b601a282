#pragma once

#include "converters/build/Values.h"
#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// How a case's files are stored. Only its geometry files say so.
struct EnSightEncoding {
  enum { Text, C, Fortran } Kind = Text;
  /// Unset until a number shows it.
  std::optional<std::endian> Order = {};
};

/// A geometry or variable file, as lines and arrays, in any encoding. Copies share its bytes.
class EnSightInput {
public:
  /// Without an `encoding`, the file starts with its own.
  EnSightInput(const std::string& path, const std::optional<EnSightEncoding>& encoding);

  const EnSightEncoding& GetEncoding() const { return encoding_; }
  /// Gives the byte order to a file that has no part number to show it.
  void SetOrder(std::optional<std::endian> order) { encoding_.Order = order; }
  bool IsText() const { return encoding_.Kind == EnSightEncoding::Text; }
  /// What lies between a `BEGIN TIME STEP` and its end.
  EnSightInput GetStep(Id step);
  /// Some programs mark the step in a file that belongs to no file set.
  bool HasSteps() const { return rest_.starts_with("BEGIN TIME STEP"); }
  EnSightInput GetOnlyStep();

  bool AtEnd();
  /// The next line, which may be empty.
  std::string Description();
  /// The next line that is not empty, in lower case and with single blanks; nothing at the end.
  std::string Keyword();
  /// Takes that line if its first word is `word`.
  bool Accept(std::string_view word);

  /// A number that is known to be small and positive, and so shows the byte order.
  Id PartNumber();
  Id Count();
  std::vector<Int32> Integers(Id count);
  /// Floats from a binary file, and doubles from text.
  NewArray Reals(Id count);

  [[noreturn]] void FailHere(const std::string& cause) const;

private:
  void JoinRecords();
  void CheckRoom(Id count) const;
  template <Arithmetic T>
  void ReadNumbers(T* to, Id count);

  InputFile file_;
  /// The contents of a Fortran file's records.
  std::shared_ptr<std::string> records_;
  std::string_view rest_;
  EnSightEncoding encoding_;
  /// The steps that have been found.
  std::shared_ptr<std::vector<std::string_view>> steps_ = std::make_shared<std::vector<std::string_view>>();
};

}  // namespace vizlet::converters::detail
