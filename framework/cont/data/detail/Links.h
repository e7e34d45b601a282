#pragma once

#include <vizlet/cont/data/CellSet.h>

namespace vizlet::cont::detail {

/// The cells around each point, in rising order.
struct Links {
  ArrayHandleIndices Offsets;
  ArrayHandleIndices Cells;
};

/// Turns the points of each cell into the cells of each point, in parallel.
Links BuildLinks(const exec::ConnectivitySingleType& cells, Id pointCount);
Links BuildLinks(const exec::ConnectivityExplicit& cells, Id pointCount);

}  // namespace vizlet::cont::detail
