// Moves labels between points and cells without blending them. The greatest label wins, so the result does
// not depend on how the mesh is numbered. Text counts in alphabetical order, and a tuple by its first
// component.
#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// Each point gets the greatest label of its visible cells of the highest dimension, in the field's own type.
/// A point that no cell uses gets the first cell's.
VIZLET_EXPORT Field PickLabelsOntoPoints(const Field& cellField, const DataSet& mesh);

/// Each cell gets the greatest label of its points.
VIZLET_EXPORT Field PickLabelsOntoCells(const Field& pointField, const DataSet& mesh);

}  // namespace vizlet::cont
