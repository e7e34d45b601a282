// Finds the points that are one place of a mesh, though they have several numbers.
#pragma once

#include <optional>
#include <span>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// Whether points that coincide are one place, and no crack: the mesh `HasJumps`, or each cell has its own
/// points, or each small lattice of cells has, as discontinuous Galerkin solvers write them.
VIZLET_EXPORT bool IsDiscontinuous(const DataSet& mesh);

/// The mesh, which `HasJumps` if a solver wrote it discontinuous, so that its parts and what is made of it
/// are known to be. Polygonal data is left as it is, since its cells may have been set apart on purpose.
VIZLET_EXPORT DataSet WithJumpsMarked(DataSet mesh);

/// A mesh that `HasJumps` may have a point field of `Id`s by this name, with the first point at each one's
/// place. Points that only coincide then stay apart.
inline constexpr const char* StandInsFieldName = "vizletStandIns";

/// A discontinuous mesh whose cells share their points.
struct Welded {
  /// The same points, cells and fields, but the cells use only the stand-ins.
  DataSet Mesh;
  /// For each point, the first at its place. `Gather` by them spreads a result over all the points.
  ArrayHandle<Id> StandIns;
};

/// Nothing for a mesh that is not discontinuous, which takes no time to tell. The cell set keeps the result.
VIZLET_EXPORT std::optional<Welded> Weld(const DataSet& mesh);

/// For each point, the first that differs from it by no more than the rounding of a calculation in doubles.
VIZLET_EXPORT ArrayHandle<Id> FindCoincident(std::span<const Vec3f_64> points);

}  // namespace vizlet::cont
