// The steps of a contour, and what passes between them. Points are sorted into those above and below the
// level; `CutGrid` or `CutCells` finds the surface; `Tidy` mends it where the data is irregular; `Assemble`
// makes a data set of the surfaces of all the levels.
#pragma once

#include <array>
#include <optional>

#include "common/Distance.h"

namespace vizlet::cut {

/// One level to find in one mesh.
struct Job {
  const cont::DataSet& Mesh;
  cont::ArrayHandleAnyNumbers Values;
  /// Stands for the values in a uniform or rectilinear grid that is sliced, so that none are stored.
  std::optional<PlaneDistance> Plane;
  cont::Sides Sides;
  /// Whether anything will ask where the new points, or the new cells, came from.
  bool KeepsPointSources = false;
  bool KeepsCellSources = false;
};

/// Vertices, lines or triangles.
struct Primitives {
  cont::ArrayHandle<Int32> Connectivity;
  cont::ArrayHandle<Id> Sources;
};

/// Where the field has one value. Triangles face the lower values, and lines have those on their right.
struct LevelSet {
  /// In the precision of the mesh's own points.
  cont::UnknownArrayHandle Points;
  cont::ArrayHandle<cont::EdgePoint> PointSources;
  /// By dimension: a primitive of dimension `d` has `d + 1` points.
  std::array<Primitives, 3> Cells;
  Float64 Level = 0;
  /// Whether a collapsed input cell gave a primitive that uses a point twice.
  bool HasCollapsed = false;
  /// Whether the level may pass through points of the mesh. If so, the sources of points and cells are kept.
  bool MayHaveTies = false;
  /// For each line that `DirectLines` has seen, the way that it faces within its cell.
  cont::ArrayHandle<Vec3f_32> LineNormals = {};
};

/// Whether the mesh is a grid of three dimensions that has cells.
bool IsVolumeGrid(const cont::DataSet& mesh);
/// Classifies a value at each point of the mesh.
Job MakeJob(const cont::DataSet& mesh, const cont::UnknownArrayHandle& values, Float64 level, cont::Tie tie);
/// Cuts and tidies. `carriesPointFields` says whether `Assemble` will have to interpolate any.
LevelSet FindLevel(Job job, bool carriesPointFields);

/// For a grid of three dimensions, classified in rows.
LevelSet CutGrid(const Job& job);
/// For any other mesh, classified as one row.
LevelSet CutCells(const Job& job);

/// Drops what came from ghost cells and cells with a NaN, merges the points that fell on one input point,
/// and drops the primitives and points that this leaves without a use.
LevelSet Tidy(const LevelSet& set, const Job& job);

/// Makes the triangles and lines face the other way.
void TurnOver(LevelSet& set);

/// Whether the mesh has faces and no solids, so that its level sets are lines.
bool IsSheet(const cont::DataSet& mesh);
/// For a level set of such a `mesh`, which was made from the filter's `leaf`: finds the lines' normals. A
/// leaf that is flat along an axis is seen from that axis's positive side, however its cells are wound.
void DirectLines(LevelSet& set, const cont::DataSet& mesh, const cont::DataSet& leaf);
/// The cell field "line-normals" of the assembled sets, active as normals.
cont::Field JoinLineNormals(const std::vector<LevelSet>& sets);

/// The level sets as polygonal data, with the input's fields. `field` is the point field that was contoured,
/// if any.
cont::DataSet Assemble(const std::vector<LevelSet>& sets, const cont::DataSet& input,
                       const cont::Field* field);

/// The unit normal at each point of the triangles, towards lower values.
cont::Field ComputeNormals(const cont::DataSet& surface);
/// The point field "normals", active as such.
cont::Field NameNormals(const cont::ArrayHandle<Vec3f_32>& normals);

/// How far from `from` towards `to` the level lies. Next to an infinity it lies at the finite end.
VIZLET_EXEC inline Float64 CrossingWeight(Float64 from, Float64 to, Float64 level) {
  const Float64 weight = (level - from) / (to - from);
  if (weight >= 0 && weight <= 1) [[likely]]
    return weight;
  return IsInf(from) && !IsInf(to) ? 1 : 0.5;
}

/// The point at that weight. Coordinates that the ends share stay exact.
template <NumericValue T>
VIZLET_EXEC T Between(const T& from, const T& to, Float64 weight) {
  return weight == 1 ? to : from + (to - from) * weight;
}

/// The volume of the box with these three edges, negative if they are left-handed.
template <typename Real>
VIZLET_EXEC Real TripleProduct(const Vec<Real, 3>& a, const Vec<Real, 3>& b, const Vec<Real, 3>& c) {
  return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
         a[2] * (b[0] * c[1] - b[1] * c[0]);
}

}  // namespace vizlet::cut
