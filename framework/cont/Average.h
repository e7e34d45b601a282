#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::worklet {

/// A cell field's mean over the cells around each point, or a point field's over the points of each cell.
/// Single precision stays single, and every other type becomes double. Hidden cells do not count, and a
/// point that no cell uses gets 0. Only a point's cells of the highest dimension count, and in a
/// discontinuous mesh all those at its place. A curved cell gets the mean over its extent.
VIZLET_EXPORT cont::Field AverageOntoPoints(const cont::Field& cellField, const cont::DataSet& mesh);
VIZLET_EXPORT cont::Field AverageOntoCells(const cont::Field& pointField, const cont::DataSet& mesh);

}  // namespace vizlet::worklet
