// Finds what the pieces of a partitioned mesh have in common. Each function gives, for every point or cell,
// the one that stands in for it, which for most is itself.
#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont::detail {

/// The points that lie within another piece's bounds. In most partitions they are few.
ArrayHandle<Id> ListNearOtherPieces(const DataSet& mesh);

/// The ghost flags of the points, in which those that only duplicate cells use are duplicates too.
ArrayHandle<UInt8> FindGhostPoints(const DataSet& mesh);

/// Whether two points at one place stay apart if this field differs between them. A piece's own numbering of
/// its points does not part them.
bool CanJump(const Field& field);

struct TwinPoints {
  /// By place and global id alone.
  ArrayHandle<Id> OfPlaces;
  /// By their values too. A ghost point's values may be stale, so it is never left without an owner.
  ArrayHandle<Id> OfValues;
  /// Whether any stay apart for their values alone.
  bool HasJumps = false;
  /// Whether, without global ids, one piece has several points at a place where another has any.
  bool MeetsCracks = false;
};

/// `mesh` has pieces that add up to it. With those of `FindLeanings`, the sides of a crack stay apart in
/// `OfValues`. They take time, so they are only worth finding for a mesh that `MeetsCracks`.
TwinPoints FindTwinPoints(const DataSet& mesh, const ArrayHandle<Vec3f_64>& leanings = {});

/// The twin points of `mesh` are merged already. Only a duplicate ghost cell gets another to stand in for it.
ArrayHandle<Id> FindTwinCells(const DataSet& mesh);

}  // namespace vizlet::cont::detail
