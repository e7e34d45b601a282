#pragma once

#include <vizlet/cont/ArrayHandleIndices.h>
#include <vizlet/core/Bounds.h>
#include <vizlet/exec/detail/CellSearch.h>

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

/// Sorts the cells of `mesh`, whose points lie in `bounds`, into bins. The entries stay in proportion
/// to the cells, even where long slanted cells would each touch most bins.
CellBinArrays BuildCellBins(const exec::detail::MeshSearch& mesh, const Bounds& bounds);

}  // namespace vizlet::cont::detail
