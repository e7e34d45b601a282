// A plane along faces. A face in the plane is found from the cell behind it, or from the cell in front if
// the points in the plane are counted to the other side. The slice has all that is found from behind, and of
// the rest what that does not cover: at walls, steps and seams, in any block and on any rank.
#pragma once

#include "contour/LevelSet.h"

namespace vizlet::cut {

/// The parts of faces whose rest is covered. Their points lie within faces, so they are placed on the edges
/// between other points, which `Stage` has, with the mesh's cell fields.
struct Remnants {
  LevelSet Set;
  cont::DataSet Stage;
};

/// One mesh's slice at one offset.
struct Section {
  LevelSet Set;
  std::optional<Remnants> Parts = {};
};

/// A collective that adds to each mesh's section, found from behind, what only its `fronts` has.
void AddUncoveredFaces(const std::vector<cont::DataSet>& meshes, const std::vector<LevelSet>& fronts,
                       const Vec3f_64& normal, std::vector<Section>& sections);

}  // namespace vizlet::cut
