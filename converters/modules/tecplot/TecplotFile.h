// The records of a Tecplot ASCII file, without their numbers.
#pragma once

#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// Whether a character separates a Tecplot file's words.
constexpr bool IsTecplotGap(char c) { return static_cast<unsigned char>(c) <= ' ' || c == ','; }

struct TecplotZone {
  /// Where a zone's values of one variable are.
  struct Variable {
    bool IsOnCells = false;
    /// The zone that stores them, from 0; -1 for a passive variable, which has none.
    Id Zone = -1;
  };

  std::string Title;
  /// The VTK type of its elements; `CELL_SHAPE_EMPTY` for an ordered zone.
  UInt8 Shape = 0;
  /// I, J and K. An I of 0 is left to the count of the values.
  Id3 Size{0, 1, 1};
  Id Nodes = 0, Elements = 0, Faces = 0;
  /// Whether the values come point by point, and not variable by variable.
  bool IsByPoint = true;
  std::vector<Variable> Variables;
  /// The zone that stores its elements.
  Id ElementsZone = 0;
  /// Whether a later zone uses its values or elements.
  bool IsShared = false;
  /// Whether connections to other zones follow its elements.
  bool HasConnections = false;
  std::optional<Float64> Time;
  std::optional<Id> Strand;
  /// Its numbers.
  std::string_view Data;
};

struct TecplotFile {
  explicit TecplotFile(const std::string& path);

  InputFile File;
  std::vector<std::string> Variables;
  std::vector<TecplotZone> Zones;
  std::vector<std::string> Unread;
};

}  // namespace vizlet::converters::detail
