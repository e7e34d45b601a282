// Divides the curved cells of a coarse mesh into linear ones. All are divided alike, so that they still meet
// face to face.
#pragma once

#include <optional>

#include "curved/CurvedCut.h"

namespace vizlet::cut {

/// Whether a block of `cellCount` cells like the mesh's is small enough to be divided.
bool CanRefine(const cont::DataSet& mesh, Id cellCount);

/// Linear cells in the place of each curved one, over the old points and then new ones.
struct Refined {
  cont::DataSet Mesh;
  std::vector<Site> Sites;
  /// The parts of each edge.
  Id Steps;
};

/// Nothing where the flat parts between the nodes are near enough to the cells' size and to the gauges.
std::optional<Refined> Refine(const cont::DataSet& mesh, const std::vector<Levels>& levels);

}  // namespace vizlet::cut
