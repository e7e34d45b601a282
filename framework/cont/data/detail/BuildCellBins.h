#pragma once

#include <functional>

#include <vizlet/cont/array/ArrayHandleIndices.h>
#include <vizlet/core/Bounds.h>
#include <vizlet/exec/detail/CellBins.h>

namespace vizlet::cont::detail {

/// The arrays behind an `exec::detail::CellBins`.
struct CellBinArrays {
  /// The bins without their portals.
  exec::detail::CellBins Layout;
  ArrayHandle<exec::detail::CoarseBin> Coarse;
  ArrayHandle<Id> Offsets;
  ArrayHandleIndices Cells;
  ArrayHandle<exec::detail::BinBox> Boxes;

  exec::detail::CellBins Prepare(DeviceAdapterId device, Token& token) const;
};

/// Gives the box around a cell; an empty one for a cell that is never found.
using BoxOfCell = std::function<Bounds(Id cell)>;

/// Sorts `count` cells, which lie in `bounds`, into bins. The entries stay in proportion
/// to the cells, even where long slanted cells would each touch most bins.
CellBinArrays BuildCellBins(Id count, const Bounds& bounds, const BoxOfCell& boxOf);

}  // namespace vizlet::cont::detail
