// Which points and cells statistics are taken of.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::measure {

/// `Not` is for ghosts, blanked cells and what another rank owns. `OnBoundary` is for faces and edges that
/// are stored with the cells that they bound, and for the points of a block of those.
enum Counts : UInt8 { Not, Fully, OnBoundary };

/// One of `Counts` for each point and cell of a block.
struct Counted {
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
std::vector<Counted> FindCounted(std::span<const cont::DataSet> blocks, const std::string& name);

}  // namespace vizlet::measure
