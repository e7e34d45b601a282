#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// For each cell, the bits that any of its points has: with a bit for "inside" and one for "outside", it
/// tells the cells that are wholly, partly or not at all inside. A linear cell's surplus points do not count.
VIZLET_EXPORT ArrayHandle<UInt8> UnitePointBits(const CellSet& cells, const ArrayHandle<UInt8>& ofPoints);

/// For each cell, whether it is counted and drawn: it has none of the ghost flags `hiding`, and no blanked
/// point. Empty where every cell is.
VIZLET_EXPORT ArrayHandle<bool> FindVisibleCells(const DataSet& mesh, UInt8 hiding = GhostCellBits);

}  // namespace vizlet::cont
