#pragma once

#include <vizlet/cont/MapFields.h>

namespace vizlet::cont {

/// The points of a mesh that was cut out of another: old ones, then some on old edges, then means of those.
struct NewPoints {
  ArrayHandle<Id> Kept;
  ArrayHandle<EdgePoint> OnEdges;
  /// Mean `m` is that of the new points which `MeanPoints` lists from `MeanOffsets[m]` up to
  /// `MeanOffsets[m + 1]`: one at least, and none of them a mean. Both may be empty.
  ArrayHandleIndices MeanOffsets;
  ArrayHandleIndices MeanPoints;

  Id GetNumberOfPoints() const {
    const Id bounds = MeanOffsets.GetNumberOfValues();
    return Kept.GetNumberOfValues() + OnEdges.GetNumberOfValues() + (bounds > 0 ? bounds - 1 : 0);
  }
};

/// A data set without cells that has these points and the point fields of `input`, blended as `Interpolate`
/// does. A mean has the labels of its first point.
VIZLET_EXPORT DataSet MakePoints(const DataSet& input, const NewPoints& points);

}  // namespace vizlet::cont
