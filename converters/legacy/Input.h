#pragma once

#include <set>

#include "converters/build/Cells.h"
#include "converters/text/Scanner.h"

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

  /// `count` pairs of ids, which are text in any file, as lines. `reversed` swaps each pair.
  Lists ReadEdges(Id count, bool reversed);
  /// One string, from the next line on.
  std::string ReadString();

  /// The arrays of a FIELD.
  void ReadFields(Association association, DataSet& data);
  /// The field of `count` values that `keyword` starts, such as SCALARS. False for any other keyword.
  bool ReadAttribute(std::string_view keyword, Association association, Id count, DataSet& data);

private:
  /// Ids are stored in 32 bits, but kept in 64.
  struct Type {
    ScalarType Stored;
    bool IsId = false;
    bool IsVariant = false;
  };

  /// What follows an array's values.
  struct Metadata {
    std::vector<std::string> ComponentNames;
    std::string Units;
  };

  Type ReadType();
  void CheckRoomFor(Id count, ScalarType stored) const;
  void ReadNumbers(ScalarType stored, char* to, ScalarType type, Id count);
  UnknownArrayHandle ReadValues(ScalarType stored, ScalarType type, Id count, Id components);
  UnknownArrayHandle ReadStrings(Id count, Id components);
  UnknownArrayHandle ReadVariants(Id count, Id components);
  UnknownArrayHandle ReadColours(Id count, Id components);
  ArrayHandleIndices ReadIndices(Id count, Id largest);
  template <std::integral Index>
  Lists ReadCountedCells(Id cells, Id size);
  Field ReadField(const std::string& name, Association association, Type type, Id count, Id components);
  Metadata ReadMetadata(Id components);
  void ReadMetadata(Field& field);

  bool binary_;
  /// A role goes to the first field that asks for it.
  std::set<std::pair<Association, FieldRole>> givenRoles_;
};

}  // namespace vizlet::converters::detail
