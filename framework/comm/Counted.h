// Which points and cells a filter takes, so that each value counts once across blocks, pieces and ranks.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::comm {

/// A `Way` for each point and cell of a block.
struct VIZLET_EXPORT Counted {
  /// `Not` is for ghosts, blanked cells and what another rank owns. `OnBoundary` is for faces and edges that
  /// are stored with the cells that they bound, and for the points of a block of those.
  enum Way : UInt8 { Not, Fully, OnBoundary };

  cont::ArrayHandle<UInt8> Points;
  cont::ArrayHandle<UInt8> Cells;
  bool HasBoundary = false;
  /// For a point field, the points at which an earlier block has the same place and value.
  std::map<std::string, std::vector<Id>> Repeated;

  /// The same for each value of one of the block's fields or columns.
  cont::ArrayHandle<UInt8> Get(const cont::Field& field) const;
};

/// One for each of the running filter's blocks, to be used for the field `name` or, if that is empty, for
/// any. A collective.
VIZLET_EXPORT std::vector<Counted> FindCounted(std::span<const cont::DataSet> blocks,
                                               const std::string& name);

}  // namespace vizlet::comm
