// Each kind of cell emits its primitives with their points named by edges. `CutCells` then merges those.
#pragma once

#include <vizlet/cont/MergeEdges.h>

#include "contour/LevelSet.h"

namespace vizlet::cut {

/// Primitives of one dimension, whose points are not merged yet.
struct Soup {
  cont::ArrayHandle<cont::EdgeKey> Keys;
  cont::ArrayHandle<Id> Sources;
};

/// Each of these cuts the cells of some shapes, and passes over the rest.
Soup CutCurves(const Job& job);
Soup CutFaces(const Job& job);
Soup CutSolids(const Job& job);
Soup CutPolyhedra(const Job& job);

/// Reads one point's side from the words of a mesh that was classified as one row.
VIZLET_EXEC bool IsAbove(const exec::ArrayPortal auto& sides, Id point) {
  return (sides.Get(point >> 6) >> (point & 63) & 1) != 0;
}

}  // namespace vizlet::cut
