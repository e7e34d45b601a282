// The fields that tie the parts of a mesh together. Global ids count from 0 without gaps, and rise within
// each part. That keeps the direction of every edge and the order of every sum, so that two ranks get the
// same bits for a point that both make.
#pragma once

#include <vizlet/comm/detail/Ownership.h>
#include <vizlet/pipeline/ranks/Rows.h>
#include <vizlet/pipeline/ranks/Shares.h>

namespace vizlet::pipeline::detail {

using comm::detail::ApartName;
using comm::detail::CellIdName;
using comm::detail::CellOwnedName;
using comm::detail::IsNumbering;
using comm::detail::OwnedName;
using comm::detail::PointIdName;

/// The values of one of the two fields of ids; none if the mesh lacks it.
Ids GetIds(const cont::DataSet& mesh, const char* name);
Id CountOwnedPoints(const cont::DataSet& mesh);

/// A collective: the sum of the counts of the ranks below this one.
Id SumLowerRanks(Id count);

/// A collective that numbers `count` items on each rank: by their `keys` if every rank has those, and they
/// never fall, and otherwise rank after rank. `isByRank` says whether the result is the second.
Ids NumberItems(Id count, const Ids& keys, bool* isByRank = nullptr);

/// Numbered parts as one mesh, in the order of the global ids.
struct Assembly {
  explicit Assembly(const std::vector<cont::DataSet>& parts);

  cont::DataSet Mesh;
  /// Where each point and cell is among those of all the parts. Of a point's copies, the first is taken.
  Ids PointSources;
  Ids CellSources;
};

}  // namespace vizlet::pipeline::detail
