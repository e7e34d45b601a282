#pragma once

#include <functional>
#include <vector>

#include <vizlet/cont/MergeEdges.h>

namespace vizlet::cut {

/// The ids of each face's points, anticlockwise from outside.
using Faces = std::vector<std::vector<Id>>;
using Triangle = Vec<cont::EdgeKey, 3>;

/// The triangles that part a solid's points above a level from those below, facing the higher ones. The
/// segments on its faces join into loops, and each loop is filled with the least area. `locate` says where
/// the level crosses an edge.
std::vector<Triangle> CutSolid(const Faces& faces, const std::function<bool(Id)>& isAbove,
                               const std::function<Vec3f_64(cont::EdgeKey)>& locate);

/// Turns faces, which files give in either winding, so that all are anticlockwise from outside.
void OrientFaces(Faces& faces, const std::function<Vec3f_64(Id)>& position);

}  // namespace vizlet::cut
