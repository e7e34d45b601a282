#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::pipeline::detail {

/// At most `count` shares of a mesh: slabs of a grid, or else compact numbered parts with equally many cells.
/// A mesh that has pieces, or fewer than two cells, stays whole.
std::vector<cont::DataSet> Split(const cont::DataSet& mesh, int count);

}  // namespace vizlet::pipeline::detail
