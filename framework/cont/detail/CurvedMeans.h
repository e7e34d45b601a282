#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// `nodeMeans`, a cell field of the plain means of `pointField`, with each curved cell's value replaced by
/// the field's mean over its extent. The plain mean is far off there: a quadratic cell's corners count less
/// than nothing. It is free for a mesh without curved cells.
VIZLET_EXPORT Field WithCurvedMeans(const Field& nodeMeans, const Field& pointField, const DataSet& mesh);

}  // namespace vizlet::cont
