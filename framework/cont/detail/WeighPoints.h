#pragma once

#include <functional>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont::detail {

/// One old point's part in a new one.
struct NodeShare {
  Id Point;
  Float64 Weight;
};

/// A data set without cells that has `count` points, and the point fields of `mesh` in their own types.
/// `list(point, shares)` adds a new point's shares, whose weights add up to 1; any thread may call it.
/// Integers are rounded and kept within their type, and labels are those of the greatest share.
DataSet WeighPoints(const DataSet& mesh, Id count,
                    const std::function<void(Id, std::vector<NodeShare>&)>& list);

}  // namespace vizlet::cont::detail
