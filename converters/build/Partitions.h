#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// What a file says of the parts that it lists together.
enum class PartsAre {
  /// Pieces of one mesh, whatever their kinds. A field that some lack is NaN there.
  Pieces,
  /// Pieces if they are of one kind and have the same fields, and otherwise blocks.
  PiecesIfAlike
};

/// The blocks of `group` as one leaf, with the group's name and fields: a grid if they fill one, a table if
/// they are tables, and otherwise a mesh with pieces. Where joining would lose values, `group` as it is.
VIZLET_EXPORT DataTree JoinParts(DataTree group, PartsAre rule);

/// The rows of tables, one after the other. A field that `isColumn` refuses is not about rows, and comes from
/// the first table that has it. Throws unless they all have the same columns.
VIZLET_EXPORT DataSet JoinTables(std::span<const DataSet> tables,
                                 const std::function<bool(const Field&)>& isColumn);

}  // namespace vizlet::converters::detail
