// Narrows a large mesh to the few cells that a level or a plane may pass through, so that a filter works on
// those alone. The cell set remembers each cell's range, in two bytes, for the last few fields and normals:
// a slider's next value reads neither the cells nor the points again. A GPU takes the whole mesh.
#pragma once

#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// A mesh, with every field, that has all the cells in which `values`, one number at each point, may reach
/// one of `levels`. It is `mesh` itself where that is small or those are many. A NaN lies below every level.
VIZLET_EXPORT DataSet KeepCellsNearLevels(const DataSet& mesh, const UnknownArrayHandle& values,
                                          const std::vector<Float64>& levels);

/// The same for the planes at `offsets` from `origin` along a `normal` of length 1. Cells that only the
/// rounding of their coordinates keeps off a plane are near it.
VIZLET_EXPORT DataSet KeepCellsNearPlanes(const DataSet& mesh, const Vec3f_64& origin, const Vec3f_64& normal,
                                          const std::vector<Float64>& offsets);

}  // namespace vizlet::cont
