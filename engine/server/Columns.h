#pragma once

#include <functional>

#include "engine/Description.h"

namespace vizlet::engine {

/// One column of a block's table, whose values are worked out as they are asked for, on any thread.
struct Column {
  std::string Name;
  /// Whole-data-set fields may be of different lengths.
  Id Length = 0;
  std::function<std::string(Id row)> GetText;
  /// Both are unset for text. The key rises with the number, and is exact for 64-bit integers too.
  std::function<Float64(Id row)> GetNumber = {};
  std::function<UInt64(Id row)> GetKey = {};
  bool IsSingle = false;
  /// That of floating-point numbers, in all the blocks.
  Range Span = {};
};

/// The columns of a block's points, cells or whole-data-set fields. The block must outlive them. Their spans
/// come from `whole`, which may be blank.
std::vector<Column> ListColumns(const cont::DataSet& block, cont::Field::Association place,
                                const DataDescription& whole = {});

/// The length of the longest.
Id CountRows(const std::vector<Column>& columns);

}  // namespace vizlet::engine
