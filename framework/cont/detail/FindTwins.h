// Finds what the pieces of a partitioned mesh have in common. Each function gives, for every point or cell,
// the one that stands in for it, which for most is itself.
#pragma once

#include <vizlet/cont/DataSet.h>

namespace vizlet::cont::detail {

/// The ghost flag of a point or cell that another piece owns.
inline constexpr UInt8 DuplicateBit = 1;

/// The points that lie within another piece's bounds. In most partitions they are few.
ArrayHandle<Id> ListNearOtherPieces(const DataSet& mesh);

/// `mesh` has pieces that add up to it.
ArrayHandle<Id> FindTwinPoints(const DataSet& mesh);

/// The twin points of `mesh` are merged already. Only a duplicate ghost cell gets another to stand in for it.
ArrayHandle<Id> FindTwinCells(const DataSet& mesh);

}  // namespace vizlet::cont::detail
