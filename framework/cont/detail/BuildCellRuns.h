#pragma once

#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/data/detail/BuildCellBins.h>
#include <vizlet/exec/detail/CellRuns.h>

namespace vizlet::cont::detail {

/// The arrays behind an `exec::detail::CellRuns`.
struct CellRunArrays {
  /// The runs without their portals.
  exec::detail::CellRuns Layout;
  ArrayHandle<exec::detail::BinBox> Boxes;
  ArrayHandle<Id> Cells;
  ArrayHandle<Id> Links;
  ArrayHandle<Id> RunStarts;
  CellBinArrays Bins;

  exec::detail::CellRuns Prepare(DeviceAdapterId device, Token& token) const;
};

/// For each cell, how far along each axis it may reach beyond its points' box. Empty without curved cells.
ArrayHandle<Vec3f_64> FindBulges(const DataSet& mesh, const CellParts& parts, const CurvedCells& curved);

/// The runs of the visible cells of at least this dimension, which lie in `bounds`. Cells that come in
/// no useful order are first sorted along a space-filling curve.
CellRunArrays BuildCellRuns(const CellSet& cells, const CellParts& parts, const ArrayHandle<Vec3f_64>& bulges,
                            const Bounds& bounds, const exec::detail::Leeway& leeway,
                            IdComponent leastDimension);

}  // namespace vizlet::cont::detail
