// For formats without ghost flags, in which a blanked cell would show and a duplicate would count twice.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Reports it if any cell or point is blanked. A duplicate is no loss.
VIZLET_EXPORT void LoseBlanked(const DataSet& data, FileOutput& output);

/// The mesh without its ghost flags, and without the cells that they hide or call duplicates.
VIZLET_EXPORT DataSet WithoutGhostCells(const DataSet& data);

/// The points and their fields alone, without ghost flags. A point is left out if it is blanked or a
/// duplicate, or if only such cells use it.
VIZLET_EXPORT DataSet WithoutGhostPoints(const DataSet& data);

}  // namespace vizlet::converters::detail
