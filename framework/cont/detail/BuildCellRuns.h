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

/// Where a box in the unit cube comes along a space-filling curve: ten bits of its middle along each axis,
/// dealt in turn.
VIZLET_EXEC inline UInt32 FindCurveKey(const exec::detail::BinBox& box) {
  const Id3 bin = exec::detail::CellBins::BinAt((box.Low + box.High) * 512.0F, Id3(1024));
  UInt32 key = 0;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    auto bits = static_cast<UInt32>(bin[axis]);
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    key |= ((bits | bits << 2) & 0x09249249) << axis;
  }
  return key;
}

/// For each cell, how far along each axis it may reach beyond its points' box. Empty without curved cells.
ArrayHandle<Vec3f_64> FindBulges(const DataSet& mesh, const CellParts& parts, const CurvedCells& curved);

/// The runs of the visible cells of at least this dimension, which lie in `bounds`. Cells that come in
/// no useful order are first sorted along a space-filling curve.
CellRunArrays BuildCellRuns(const CellSet& cells, const CellParts& parts, const ArrayHandle<Vec3f_64>& bulges,
                            const Bounds& bounds, const exec::detail::Leeway& leeway,
                            IdComponent leastDimension);

}  // namespace vizlet::cont::detail
