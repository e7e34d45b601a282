#pragma once

#include "Input.h"

namespace vizlet::flow {

/// A mesh whose lines are all straight between their points, and the values that size their tubes.
struct Polylines {
  cont::DataSet Mesh;
  cont::UnknownArrayHandle Scales;
};

/// Puts a polyline in the place of each curved edge, with points and values from its shape functions. The
/// cells keep their numbers and fields. A mesh without curved cells stays as it is.
Polylines FollowCurves(const cont::DataSet& mesh, const cont::UnknownArrayHandle& scales);

}  // namespace vizlet::flow
