#pragma once

#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// A mesh for each of the recorded pieces, or the one mesh if they are none or no longer describe it.
VIZLET_EXPORT std::vector<DataSet> SplitPieces(const DataSet& data);

/// The cells of these consecutive runs, with all of the points.
VIZLET_EXPORT DataSet SelectCells(const DataSet& data, std::span<const Run> cells);

/// The same for the cells that `keep` accepts.
VIZLET_EXPORT DataSet SelectCellsIf(const DataSet& data, const std::function<bool(Id cell)>& keep);

/// The same for the cells whose shape `keep` accepts.
VIZLET_EXPORT DataSet SelectCellsOfShapes(const DataSet& data, bool (*keep)(UInt8 shape));

}  // namespace vizlet::converters::detail
