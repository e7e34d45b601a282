#pragma once

#include <string>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::trials {

/// One kind of mesh, twice. Both have the point fields `pressure`, `velocity` and `stress`, and the cell
/// field `density`.
struct TrialMesh {
  /// Reads well after "on".
  std::string Name;
  /// The kind that has the same shape, with which this one is compared; empty for none.
  std::string Model;
  /// Whether it also has that one's very points and cells.
  bool HasModelsCells;
  /// Evenly spaced, with fields that are linear, so that few answers depend on how it is cut into cells.
  cont::DataSet Even;
  /// With no two cells or values alike, so that a wrong or missing neighbour shows.
  cont::DataSet Uneven;
};

/// A cube, a square and a line, each in many kinds. A model comes before those that name it.
VIZLET_EXPORT std::vector<TrialMesh> MakeTrialMeshes();

/// A bent sheet of triangles through the cube, with the same fields.
VIZLET_EXPORT cont::DataSet MakeSecondInput();

}  // namespace vizlet::trials
