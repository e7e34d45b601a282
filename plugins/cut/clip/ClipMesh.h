#pragma once

#include "curved/CurvedCut.h"

namespace vizlet::cut {

/// Which side of a level stays. A cell that lies wholly on the level belongs to the side above, so `Above`
/// and `Below` add up to `Both`; `AtMost` is `Below` with those cells too.
enum class Keep { Above, Below, AtMost, Both };

/// One cut through a mesh.
struct Cut {
  Gauge Measure;
  Float64 Level;
  Keep Kept;
  /// The point field that is measured, if one is.
  std::string Field = {};
};

/// The visible cells, after each cut in turn; cells with a NaN are left out. `mesh` is the filter's `leaf`,
/// with any fields or vertices added.
cont::DataSet ClipMesh(const cont::DataSet& leaf, const cont::DataSet& mesh, const std::vector<Cut>& cuts);

/// The ghost layers that `ClipMesh` needs: boundary faces follow their cells, and curved cells place points.
Id CountClipLayers(const cont::DataTree& input, const plugin::Arguments& arguments);

}  // namespace vizlet::cut
