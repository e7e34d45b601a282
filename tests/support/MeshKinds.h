// A small mesh of every kind that a filter may meet, each about the cube [-1, 1]^3.
#pragma once

#include <map>

#include <vizlet/cont/Append.h>

#include "support/Cubes.h"
#include "support/Meshes.h"

namespace vizlet::test {

namespace detail {

/// Linear cells of one shape as curved ones, with a node off the middle of each of these edges.
inline cont::DataSet Curved(const cont::DataSet& linear, UInt8 shape, const std::vector<Id2>& edges) {
  const auto coordinates = cont::Snapshot(linear.GetCoordinateSystem().GetPoints());
  std::vector<Vec3f_64> points(coordinates.ReadSpan().begin(), coordinates.ReadSpan().end());
  std::map<std::pair<Id, Id>, Id> nodes;
  std::vector<CellOf> cells;
  for (Id cell = 0; cell < linear.GetNumberOfCells(); ++cell) {
    Ids ids = PointsOfCell(linear, cell);
    for (const Id2& edge : edges) {
      const std::pair<Id, Id> ends = std::minmax(ids.data()[edge[0]], ids.data()[edge[1]]);
      const auto [node, isNew] = nodes.emplace(ends, std::ssize(points));
      if (isNew)
        points.push_back((points.data()[ends.first] + points.data()[ends.second]) / 2 + Vec3f_64(0, 0, 0.02));
      ids.push_back(node->second);
    }
    cells.push_back({shape, ids});
  }
  return MakeMesh(points, cells);
}

/// Cells over the points of a bent sheet of 4 by 4, numbered along its rows.
inline cont::DataSet OnSheet(const std::vector<CellOf>& cells) {
  std::vector<Vec3f_64> points;
  for (const Float64 y : {-1.0, -0.3, 0.4, 1.0}) {
    for (const Float64 x : {-1.0, -0.3, 0.4, 1.0}) points.emplace_back(x, y, 0.25 * x * x - 0.1);
  }
  return MakeMesh(points, cells);
}

inline cont::DataSet Triangles() {
  std::vector<CellOf> cells;
  for (const Id first : {0, 1, 2, 4, 5, 6, 8, 9, 10}) {
    cells.push_back({CELL_SHAPE_TRIANGLE, {first, first + 1, first + 5}});
    cells.push_back({CELL_SHAPE_TRIANGLE, {first, first + 5, first + 4}});
  }
  return OnSheet(cells);
}

/// A prism over an L.
inline cont::DataSet ConcavePolyhedron() {
  std::vector<Vec3f_64> points;
  for (const Float64 z : {-1.0, 1.0}) {
    for (const Vec2f_64& at : {Vec2f_64(-1, -1), {1, -1}, {1, 0.2}, {0.2, 0.2}, {0.2, 1}, {-1, 1}})
      points.emplace_back(at[0], at[1], z);
  }
  std::vector<Ids> faces{{5, 4, 3, 2, 1, 0}, {6, 7, 8, 9, 10, 11}};
  for (Id side = 0; side < 6; ++side) faces.push_back({side, (side + 1) % 6, (side + 1) % 6 + 6, side + 6});
  return MakeMesh(points, {{CELL_SHAPE_POLYHEDRON, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, faces}});
}

inline cont::DataSet Grid(const Id3& size) {
  const cont::GridExtent extent{size};
  UniformGrid grid{size, Vec3f_64(0), Vec3f_64(1)};
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (size[axis] == 1) continue;
    grid.Origin[axis] = -1;
    grid.Spacing[axis] = 2 / static_cast<Float64>(size[axis] - 1);
  }
  return {cont::UnknownCellSet(extent), {"points", grid}};
}

}  // namespace detail

/// The meshes by name, without fields.
inline std::map<std::string, cont::DataSet> MakeMeshKinds() {
  using namespace detail;
  std::map<std::string, cont::DataSet> kinds;
  for (const std::string& kind : CubeKinds) kinds[kind] = MakeCube(kind, Id3(4, 3, 3));
  kinds["flat grid"] = Grid({5, 1, 4});
  kinds["line grid"] = Grid({1, 6, 1});
  kinds["concave polyhedron"] = ConcavePolyhedron();
  kinds["triangles"] = Triangles();
  kinds["strips"] = OnSheet({{CELL_SHAPE_TRIANGLE_STRIP, {4, 0, 5, 1, 6, 2, 7, 3}},
                             {CELL_SHAPE_TRIANGLE_STRIP, {8, 4, 9, 5, 10, 6, 11, 7}}});
  kinds["polygons"] = OnSheet({{CELL_SHAPE_POLYGON, {0, 1, 2, 6, 5, 9, 8, 4}},
                               {CELL_SHAPE_QUAD, {5, 6, 10, 9}},
                               {CELL_SHAPE_TRIANGLE, {2, 3, 6}}});
  kinds["lines"] = OnSheet({{CELL_SHAPE_LINE, {0, 5}}, {CELL_SHAPE_POLY_LINE, {5, 6, 6, 10, 15}}});
  kinds["vertices"] = OnSheet({{CELL_SHAPE_VERTEX, {0}}, {CELL_SHAPE_POLY_VERTEX, {5, 6, 10, 15}}});
  kinds["bare points"] = OnSheet({});
  kinds["collapsed"] = OnSheet({{CELL_SHAPE_HEXAHEDRON, {0, 3, 15, 15, 5, 5, 5, 5}},
                                {CELL_SHAPE_TETRA, {0, 4, 8, 12}},
                                {CELL_SHAPE_QUAD, {1, 1, 1, 1}},
                                {CELL_SHAPE_EMPTY, {}}});
  kinds["all dimensions"] =
      cont::Append(std::vector{kinds["vertices"], kinds["lines"], kinds["strips"], kinds["wedges"]});
  kinds["empty"] = MakeMesh({}, {});

  const std::vector<Id2> tetrahedron{{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}};
  const std::vector<Id2> hexahedron{{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6},
                                    {6, 7}, {7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}};
  const std::vector<Id2> triangle{{0, 1}, {1, 2}, {2, 0}};
  kinds["quadratic tetrahedra"] = Curved(MakeCube("tetrahedra", Id3(3, 2, 2)), 24, tetrahedron);
  kinds["quadratic hexahedra"] = Curved(MakeCube("hexahedra", Id3(3, 3, 2)), 25, hexahedron);
  kinds["Lagrange tetrahedra"] = Curved(MakeCube("tetrahedra", Id3(3, 2, 2)), 71, tetrahedron);
  kinds["Lagrange triangles"] = Curved(Triangles(), 69, triangle);
  return kinds;
}

}  // namespace vizlet::test
