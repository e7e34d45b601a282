#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::measure {

/// One run sums this many cells. The runs' sums are joined in order, so threads do not change the result.
inline constexpr Id CellsPerBatch = 512;

inline Id CountBatches(Id cells) { return (cells + CellsPerBatch - 1) / CellsPerBatch; }

/// What the visible cells of one dimension add up to.
struct CellSums {
  Id Cells = 0;
  CompensatedSum Size;
  /// The integral of each component of each field, in order.
  std::vector<CompensatedSum> Components;
};

/// Integrates numeric fields in one pass over the cells. Those on points must come before those on cells.
CellSums SumCells(const cont::CellParts& parts, const cont::CurvedCells& curved, Id cellCount,
                  IdComponent dimension, const std::vector<cont::Field>& fields);

}  // namespace vizlet::measure
