#pragma once

#include "converters/detail/Cells.h"
#include "converters/detail/Scanner.h"

namespace vizlet::converters::detail {

/// Reads the arrays of a legacy file, each from just after its keyword.
class LegacyInput : public Scanner {
public:
  LegacyInput(const Scanner& place, bool binary) : Scanner(place), binary_(binary) {}

  /// The next word outside comments and stray metadata; empty at the end.
  std::string_view Keyword();

  /// A type's name, then `count` values.
  UnknownArrayHandle ReadArray(Id count, Id components);
  /// `count` of the format's plain integers, as `type`.
  UnknownArrayHandle ReadIntegers(Id count, ScalarType type);
  /// Cells in either layout, whose ids are below `points`.
  Lists ReadCells(Id points);

  /// The arrays of a FIELD.
  void ReadFields(Association association, DataSet& data);
  /// The field of `count` values that `keyword` starts, such as SCALARS. False for any other keyword.
  bool ReadAttribute(std::string_view keyword, Association association, Id count, DataSet& data);

private:
  /// Ids are stored in 32 bits, but kept in 64.
  struct Type {
    ScalarType Stored;
    bool IsId = false;
  };

  Type ReadType();
  void CheckRoomFor(Id count, ScalarType stored) const;
  void ReadNumbers(ScalarType stored, char* to, ScalarType type, Id count);
  UnknownArrayHandle ReadValues(ScalarType stored, ScalarType type, Id count, Id components);
  UnknownArrayHandle ReadStrings(Id count, Id components);
  UnknownArrayHandle ReadColours(Id count, Id components);
  ArrayHandleIndices ReadIndices(Id count, Id largest);
  template <std::integral Index>
  Lists ReadCountedCells(Id cells, Id size);
  Field ReadField(const std::string& name, Association association, Type type, Id count, Id components);
  std::vector<std::string> ReadMetadata(Id components);

  bool binary_;
};

}  // namespace vizlet::converters::detail
