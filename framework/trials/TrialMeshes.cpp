#include <vizlet/trials/TrialMeshes.h>

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/core/Math.h>
#include <vizlet/trials/Meshes.h>

namespace vizlet::trials {
namespace shapes {

using cont::DataSet;

/// An odd number of cells along each axis keeps the middle, where planes and levels lie by default, off their
/// faces.
constexpr Id3 Size(6, 6, 8);

DataSet WithFields(DataSet mesh, Float64 waviness) {
  const auto wave = [&](const Vec3f_64& at, Float64 phase) {
    return waviness * Sin(3 * at[0] + 2 * at[1] + phase) * Cos(4 * at[2] - at[1] + phase);
  };
  std::vector<Float64> pressures;
  std::vector<Vec3f_64> velocities;
  std::vector<Vec<Float64, 6>> stresses;
  for (const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
       const Vec3f_64& at : points.ReadSpan()) {
    pressures.push_back(3 + at[0] + 0.53 * at[1] + 0.31 * at[2] + wave(at, 0.4));
    velocities.emplace_back(0.11 - at[1] + wave(at, 1), at[0] + 0.1 * at[2] + wave(at, 2),
                            0.3 + 0.1 * at[2] + wave(at, 3));
    stresses.push_back({4 + at[0] + wave(at, 4), at[1], at[2], 1, 2, 3 + at[0]});
  }
  std::vector<Float64> densities;
  for (const Vec3f_64& at : FindCellMiddles(mesh))
    densities.push_back(2 + 0.3 * at[0] - 0.47 * at[1] + 0.59 * at[2] + wave(at, 5));
  const auto add = [&](const char* name, cont::Field::Association place, cont::FieldRole role,
                       const auto& values) {
    cont::Field field(name, place, cont::make_ArrayHandle(values, CopyFlag::On));
    field.SetRole(role);
    mesh.AddField(field);
  };
  add("pressure", cont::Field::Association::Points, cont::FieldRole::Scalars, pressures);
  add("velocity", cont::Field::Association::Points, cont::FieldRole::Vectors, velocities);
  add("stress", cont::Field::Association::Points, cont::FieldRole::Tensors, stresses);
  add("density", cont::Field::Association::Cells, cont::FieldRole::Scalars, densities);
  return mesh;
}

template <std::invocable<Vec3f_64> Move>
DataSet Moved(DataSet mesh, const Move& move) {
  const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
  for (Vec3f_64& point : points.WriteSpan()) point = move(point);
  mesh.AddCoordinateSystem("points", points);
  return mesh;
}

/// Each axis is stretched in its own way, which keeps flat faces flat.
DataSet Stretched(const DataSet& mesh) {
  return Moved(mesh, [](const Vec3f_64& at) {
    return at + (Vec3f_64(1) - at * at) * (Vec3f_64(0.11, -0.07, 0.05) + at * 0.04);
  });
}

DataSet Bent(const DataSet& mesh) {
  return Moved(Stretched(mesh),
               [](const Vec3f_64& at) { return at + Vec3f_64(0, 0, 0.25 * at[0] * at[0] - 0.1 * at[1]); });
}

/// Cells over the points of a flat grid.
DataSet OverGrid(const Id3& size, UInt8 shape) {
  const auto places = cont::Snapshot(MakeGrid(size).GetCoordinateSystem().GetPoints());
  const Id row = size[0];
  std::vector<CellOf> cells;
  for (Id point = 0; point < places.GetNumberOfValues() - (size[1] > 1 ? row : 0); ++point) {
    if (point % row == row - 1) continue;
    if (shape == CELL_SHAPE_LINE) {
      cells.push_back({shape, {point, point + 1}});
    } else if (shape == CELL_SHAPE_POLY_LINE) {
      if (point % 3 == 0) cells.push_back({shape, {point, point + 1, point + 2, point + 3}});
    } else if (shape == CELL_SHAPE_TRIANGLE) {
      cells.push_back({shape, {point, point + 1, point + row + 1}});
      cells.push_back({shape, {point, point + row + 1, point + row}});
    } else if (shape == CELL_SHAPE_TRIANGLE_STRIP) {
      cells.push_back({shape, {point + row, point, point + row + 1, point + 1}});
    } else {
      cells.push_back({shape, {point, point + 1, point + row + 1, point + row}});
    }
  }
  return MakeMesh({places.ReadSpan().begin(), places.ReadSpan().end()}, cells);
}

}  // namespace shapes

std::vector<TrialMesh> MakeTrialMeshes() {
  using namespace shapes;
  std::vector<TrialMesh> meshes;
  std::string model;
  const auto add = [&](const char* name, bool hasModelsCells, const DataSet& even, const DataSet& uneven) {
    meshes.push_back({name, model, hasModelsCells, WithFields(even, 0), WithFields(uneven, 0.2)});
    if (model.empty()) model = name;
  };
  const auto cube = [](const char* kind, const Id3& size = Size) {
    return MakeCube(kind, size, Windings::Usual);
  };
  const auto axis = [](IdComponent index) {
    return cont::Snapshot(
        cont::ArrayHandleCounting(-1.0, 2 / static_cast<Float64>(Size[index] - 1), Size[index]));
  };
  const DataSet grid = cube("uniform");
  add("hexahedra", true, cube("hexahedra"), Stretched(cube("hexahedra")));
  add("a uniform grid", true, grid, grid);
  add("a rectilinear grid", true, {grid.GetCellSet(), {"points", axis(0), axis(1), axis(2)}},
      cube("rectilinear"));
  add("a curvilinear grid", true, Moved(grid, std::identity()), cube("curvilinear"));
  add("polyhedra", true, cube("polyhedra"), Stretched(cube("polyhedra")));
  add("tetrahedra", false, cube("tetrahedra"), Stretched(cube("tetrahedra")));
  add("mixed cells", false, cube("mixed"), Stretched(cube("mixed")));
  const auto addCurved = [&](const char* name, const DataSet& linear, UInt8 shape) {
    add(name, false, MakeCurved(linear, shape, 0), MakeCurved(Stretched(linear), shape));
  };
  addCurved("quadratic tetrahedra", cube("tetrahedra", Id3(4, 2, 4)), 24);
  addCurved("quadratic hexahedra", cube("hexahedra", Id3(4, 4, 6)), 25);

  const auto addFlat = [&](const char* name, bool hasModelsCells, const Id3& size, UInt8 shape) {
    add(name, hasModelsCells, OverGrid(size, shape), Bent(OverGrid(size, shape)));
  };
  constexpr Id3 square(8, 10, 1);
  model.clear();
  addFlat("quadrilaterals", true, square, CELL_SHAPE_QUAD);
  add("a flat grid", true, MakeGrid(square), MakeGrid(square));
  addFlat("polygons", false, square, CELL_SHAPE_POLYGON);
  addFlat("triangles", false, square, CELL_SHAPE_TRIANGLE);
  addFlat("triangle strips", false, square, CELL_SHAPE_TRIANGLE_STRIP);
  addCurved("quadratic triangles", OverGrid(square, CELL_SHAPE_TRIANGLE), 22);
  model.clear();
  addFlat("lines", true, Id3(22, 1, 1), CELL_SHAPE_LINE);
  addFlat("polylines", false, Id3(22, 1, 1), CELL_SHAPE_POLY_LINE);
  model.clear();
  add("an empty mesh", false, MakeMesh({}, {}), MakeMesh({}, {}));
  return meshes;
}

cont::DataSet MakeSecondInput() {
  return shapes::WithFields(
      shapes::Moved(shapes::Bent(shapes::OverGrid(Id3(4, 3, 1), CELL_SHAPE_TRIANGLE)),
                    [](const Vec3f_64& at) { return at * 0.73 + Vec3f_64(0.03, 0.05, 0.09); }),
      0.2);
}

}  // namespace vizlet::trials
