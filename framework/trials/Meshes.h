// Small meshes to try filters on, for `vizlet plugin test` and for Vizlet's own tests.
#pragma once

#include <string>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::trials {

using Ids = std::vector<Id>;

/// A cell to build. Only a polyhedron has faces.
struct CellOf {
  UInt8 Shape;
  Ids Points;
  std::vector<Ids> Faces = {};
};

VIZLET_EXPORT cont::DataSet MakeMesh(const std::vector<Vec3f_64>& points, const std::vector<CellOf>& cells);
VIZLET_EXPORT Ids PointsOfCell(const cont::DataSet& mesh, Id cell);
/// All the components of a field's values, one after the other.
VIZLET_EXPORT std::vector<Float64> NumbersOf(const cont::Field& field);
/// The mean of each cell's points.
VIZLET_EXPORT std::vector<Vec3f_64> FindCellMiddles(const cont::DataSet& mesh);

/// A uniform grid from -1 to 1 along each axis that has several points.
VIZLET_EXPORT cont::DataSet MakeGrid(const Id3& size);

/// Whether half of a cube's cells, at random, are wound backwards.
enum class Windings { Mixed, Usual };

/// The cube [-1, 1]^3 with `size` points along each axis. The kinds are the grids "uniform", "rotated" about
/// its middle, "mirrored", "rectilinear" and "curvilinear", and the cells "voxels", "hexahedra",
/// "tetrahedra", "wedges", "pyramids", "pentagonal", "hexagonal", "polyhedra" and "mixed".
VIZLET_EXPORT cont::DataSet MakeCube(const std::string& kind, const Id3& size,
                                     Windings windings = Windings::Mixed);

/// Triangles, tetrahedra or hexahedra as curved cells of the second degree and this shape, with a node `lift`
/// above the middle of each edge.
VIZLET_EXPORT cont::DataSet MakeCurved(const cont::DataSet& linear, UInt8 shape, Float64 lift = 0.02);

}  // namespace vizlet::trials
