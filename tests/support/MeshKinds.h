// A small mesh of every kind that a filter may meet, each about the cube [-1, 1]^3.
#pragma once

#include <map>

#include <vizlet/cont/Append.h>

#include "support/Cubes.h"
#include "support/Meshes.h"

namespace vizlet::test {

namespace detail {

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

}  // namespace detail

/// The meshes by name, without fields.
inline std::map<std::string, cont::DataSet> MakeMeshKinds() {
  using namespace detail;
  std::map<std::string, cont::DataSet> kinds;
  for (const std::string& kind : CubeKinds) kinds[kind] = MakeCube(kind, Id3(4, 3, 3));
  kinds["flat grid"] = trials::MakeGrid({5, 1, 4});
  kinds["line grid"] = trials::MakeGrid({1, 6, 1});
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

  kinds["quadratic tetrahedra"] = trials::MakeCurved(MakeCube("tetrahedra", Id3(3, 2, 2)), 24);
  kinds["quadratic hexahedra"] = trials::MakeCurved(MakeCube("hexahedra", Id3(3, 3, 2)), 25);
  kinds["Lagrange tetrahedra"] = trials::MakeCurved(MakeCube("tetrahedra", Id3(3, 2, 2)), 71);
  kinds["Lagrange triangles"] = trials::MakeCurved(Triangles(), 69);
  return kinds;
}

}  // namespace vizlet::test
