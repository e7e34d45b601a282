#pragma once

#include <vizlet/cont/DataSet.h>

namespace vizlet::cut {

/// Which side of a level stays. A cell that lies wholly on the level belongs to the side above, so `Above`
/// and `Below` add up to `Both`; `AtMost` is `Below` with those cells too.
enum class Keep { Above, Below, AtMost, Both };

/// The visible cells, cut where `values` on the points cross `level`; cells with a NaN are left out. `field`
/// names the point field that the values are, if they are one.
cont::DataSet ClipMesh(const cont::DataSet& mesh, const cont::UnknownArrayHandle& values, Float64 level,
                       Keep keep, const std::string& field = {});

}  // namespace vizlet::cut
