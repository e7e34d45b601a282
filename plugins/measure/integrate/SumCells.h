#pragma once

#include <vector>

#include <vizlet/cont/CellParts.h>

#include "Sum.h"

namespace vizlet::measure {

/// What the visible cells of one dimension add up to.
struct CellSums {
  Id Cells = 0;
  Sum Size;
  /// The integral of each component of each field, in order.
  std::vector<Sum> Components;
};

/// Integrates numeric fields, on points or on cells, in one pass over the cells.
CellSums SumCells(const cont::CellParts& parts, Id cellCount, IdComponent dimension,
                  const std::vector<cont::Field>& fields);

/// The flux of a field of three components through the visible cells of two dimensions.
Sum SumFlux(const cont::CellParts& parts, Id cellCount, const cont::Field& field);

}  // namespace vizlet::measure
