// Geometry of the part of a polyhedron that is still to be filled. It expects coordinates of a size near 1.
#pragma once

#include <optional>
#include <vector>

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::reshape {

/// The triangles round a cavity, as indices of places, each anticlockwise as seen from outside.
using Walls = std::vector<Id3>;

/// The places that walls and tetrahedra refer to.
struct Places : std::vector<Vec3f_64> {
  const Vec3f_64& At(Id index) const { return (*this)[static_cast<std::size_t>(index)]; }
  /// Outwards, and twice as long as the wall is large.
  Vec3f_64 GetNormal(const Id3& wall) const { return TriangleNormal(At(wall[0]), At(wall[1]), At(wall[2])); }
  /// Six times that of the tetrahedron from `apex` to the wall; positive on the wall's inner side.
  Float64 GetConeVolume(const Id3& wall, const Vec3f_64& apex) const {
    return Dot(GetNormal(wall), At(wall[0]) - apex);
  }
  /// Six times that of the cavity.
  Float64 GetVolume(const Walls& walls) const;
  Vec3f_64 GetMiddle(const Walls& walls) const;
};

/// A place well on the inner side of every wall, if one is found.
std::optional<Vec3f_64> FindLookout(const Places& places, const Walls& walls, Vec3f_64 start);

/// The place half way from inside one wall to whatever lies opposite.
Vec3f_64 StepInside(const Places& places, const Walls& walls, const Id3& from);

/// The walls whose cones from `apex` hold no part of another wall.
Walls FindVisibleWalls(const Places& places, const Walls& walls, const Vec3f_64& apex);

/// The edges, as they run in these walls, that none of them has the other way round.
std::vector<Id2> FindRim(const Walls& walls);

/// The cavities that share no edge with each other.
std::vector<Walls> SplitCavities(const Places& places, const Walls& walls);

}  // namespace vizlet::reshape
