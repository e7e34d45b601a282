#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::reshape {

/// For each point, the lowest that it reaches in steps of at most `tolerance` from point to point.
cont::ArrayHandle<Id> FindNearPoints(const cont::CoordinateSystem& points, Float64 tolerance);

/// The mesh with each point replaced by its stand-in, which stands for itself and keeps its place and values.
/// Cells that have collapsed are left out, and lines and polygons lose their repeated corners. The mesh
/// itself if no point is replaced.
cont::DataSet MergeInto(const cont::DataSet& mesh, const cont::ArrayHandle<Id>& standIns);

/// Both, on the visible cells.
cont::DataSet MergePoints(const cont::DataSet& mesh, Float64 tolerance);

}  // namespace vizlet::reshape
