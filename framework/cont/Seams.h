#pragma once

#include <vizlet/cont/DataSet.h>

namespace vizlet::cont {

/// The mesh of a partitioned file as one piece. Where several pieces have points at exactly the same place,
/// every cell uses the first of them; the others stay, unused, so that the fields do too. Any other mesh is
/// returned as it is.
VIZLET_EXPORT DataSet CloseSeams(const DataSet& mesh);

}  // namespace vizlet::cont
