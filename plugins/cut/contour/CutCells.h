// Each kind of cell emits its primitives with their points named by edges. `CutCells` then merges those.
#pragma once

#include "contour/LevelSet.h"

namespace vizlet::cut {

/// Primitives of one dimension, whose points are not merged yet.
struct Soup {
  cont::ArrayHandle<cont::EdgeKey> Keys;
  cont::ArrayHandle<Id> Sources;
};

/// Each of these cuts the cells of some shapes, and passes over the rest.
Soup CutCurves(const Job& job, const cont::ArrayHandle<bool>& isAbove);
Soup CutFaces(const Job& job, const cont::ArrayHandle<bool>& isAbove);
Soup CutSolids(const Job& job, const cont::ArrayHandle<bool>& isAbove);
/// Polygons, polyhedra and curved cells give vertices, lines and triangles.
std::array<Soup, 3> CutParts(const Job& job, const cont::ArrayHandle<bool>& isAbove);

}  // namespace vizlet::cut
