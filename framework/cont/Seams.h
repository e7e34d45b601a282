#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// The pieces of a partitioned file as one mesh, and the way back.
///
/// Points of several pieces become one where they lie at exactly the same place and, if there are global ids,
/// have the same id. Where their values differ they stay apart, and the mesh `HasJumps`. A crack that runs on
/// into another piece stays open. A ghost cell that repeats another piece's cell is dropped. Any mesh without
/// pieces stays as it is.
class VIZLET_EXPORT JoinedPieces {
public:
  explicit JoinedPieces(const DataSet& partitioned);

  const DataSet& GetMesh() const { return joined_; }

  /// Whether there were pieces, and `result` has the very cells of `GetMesh()`.
  bool CanRestore(const DataSet& result) const;
  /// Such a result in the pieces again. A field that was not changed has all its old values.
  DataSet Restore(const DataSet& result) const;

private:
  void Join();
  Field Restore(const Field& field) const;

  DataSet partitioned_;
  DataSet joined_;
  /// What each old point and cell became; empty where that was not looked into.
  ArrayHandle<Id> newPoints_;
  ArrayHandle<Id> newCells_;
};

}  // namespace vizlet::cont
