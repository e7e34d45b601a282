#include <numbers>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"
#include "support/Shell.h"

namespace vizlet::test::contour_shape {

using std::numbers::pi;

class ContourOn : public testing::TestWithParam<std::string> {
protected:
  /// The prisms are laid like bricks, so a triangle on three of their corners may have no area and no normal.
  static bool HasCornersInLine() { return GetParam() == "hexagonal" || GetParam() == "pentagonal"; }

  static cont::DataSet Ball(const Id3& size) {
    return WithField(MakeCube(GetParam(), size), "r",
                     [](const Vec3f_64& point) { return Magnitude(point - Vec3f_64(0.013, -0.02, 0.007)); });
  }

  /// Random values inside, and 0 on the cube's faces so that every surface closes.
  static cont::DataSet Noise(const Id3& size, unsigned seed,
                             const std::function<Float64(std::mt19937&)>& draw) {
    cont::DataSet mesh = MakeCube(GetParam(), size);
    std::mt19937 random(seed);
    std::vector<Float64> values;
    for (Id point = 0; point < mesh.GetNumberOfPoints(); ++point) {
      const bool isOnFace = point < ReduceProduct(size) &&
                            !exec::BoundaryState(exec::LogicalIndex(point, size), size).IsRadiusInBoundary(1);
      values.push_back(isOnFace ? 0 : draw(random));
    }
    mesh.AddPointField("noise", values);
    return mesh;
  }
};
INSTANTIATE_TEST_SUITE_P(Each, ContourOn, testing::ValuesIn(CubeKinds),
                         [](const auto& run) { return run.param; });

TEST_P(ContourOn, ASphereIsClosedFacesTheLowerValuesAndConverges) {
  const Shell coarse(Filtered("contour", {{"values", "0.7"}}, Ball(Id3(9))));
  const Shell fine(Filtered("contour", {{"values", "0.7"}}, Ball(Id3(17))));
  for (const Shell& sphere : {coarse, fine}) {
    EXPECT_EQ(sphere.EulerCharacteristic, 2);
    EXPECT_EQ(sphere.OpenEdges + sphere.CrowdedEdges + sphere.CollapsedCells + sphere.UnusedPoints +
                  sphere.CoincidentPoints,
              0);
  }
  const Float64 area = 4 * pi * 0.49;
  EXPECT_NEAR(fine.Area, area, 0.03 * area);
  EXPECT_LT(Abs(fine.Area - area), Abs(coarse.Area - area) / 3)
      << "halving the cells should quarter the error";
  EXPECT_NEAR(fine.Volume, -area * 0.7 / 3, 0.05 * area * 0.7 / 3);
}

TEST_P(ContourOn, RandomFieldsGiveNoCracks) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    const Id3 size = seed == 0 ? Id3(66, 4, 4) : Id3(8, 7, 9);
    const Shell shell(Filtered("contour", {{"values", "0.5"}}, Noise(size, seed, [](auto& random) {
                                 return std::uniform_real_distribution()(random);
                               })));
    EXPECT_GT(shell.Volume, 0) << "the higher values are enclosed, so the triangles face outwards";
    EXPECT_EQ(shell.OpenEdges + shell.CollapsedCells + shell.UnusedPoints, 0) << "seed " << seed;
    EXPECT_EQ(shell.CrowdedEdges, 0) << "seed " << seed;
  }
}

TEST_P(ContourOn, ValuesThatEqualTheLevelGiveNoRepeatedPoints) {
  const Shell shell(Filtered("contour", {{"values", "2"}}, Noise({8, 7, 9}, 5, [](auto& random) {
                               return static_cast<Float64>(random() % 5);
                             })));
  EXPECT_GT(shell.Area, 0);
  EXPECT_EQ(shell.OpenEdges + shell.CollapsedCells + shell.UnusedPoints + shell.CoincidentPoints, 0);
}

TEST_P(ContourOn, ALinearFieldGivesItsPlaneAndCarriesAnother) {
  const auto slope = [](const Vec3f_64& point) { return 2 * point[0] - point[1] + 5; };
  const cont::DataSet mesh = WithField(
      WithField(MakeCube(GetParam(), {6, 5, 4}), "z", [](const Vec3f_64& point) { return point[2]; }),
      "slope", slope);
  const cont::DataSet plane =
      Filtered("contour", {{"field", "z"}, {"values", "0.1"}, {"normals", "true"}}, mesh);
  EXPECT_NEAR(Shell(plane).Area, 4, 1e-12);
  EXPECT_THAT(
      ValuesOf(plane.GetField("slope").GetData().GetComponents<Float64>()),
      testing::Pointwise(
          testing::DoubleNear(1e-12),
          ValuesOf(WithField(plane, "wanted", slope).GetField("wanted").GetData().GetComponents<Float64>())));
  if (HasCornersInLine()) return;
  for (const Vec3f_32& normal :
       ValuesOf(plane.GetField("normals").GetData().AsArrayHandle<cont::ArrayHandle<Vec3f_32>>()))
    ASSERT_NEAR(normal[2], -1, 1e-6);
}

TEST_P(ContourOn, TheBitsAreTheSameOnAnyThreadsAndInstructions) {
  const Id side = GetParam() == "tetrahedra" ? 24 : 12;
  const cont::DataSet mesh =
      WithField(Noise(Id3(side), 1, [](auto& random) { return std::uniform_real_distribution()(random); }),
                "x", [](auto point) { return point[0]; });
  const auto contour = [&] {
    return BytesOf(
        Filtered("contour", {{"field", "noise"}, {"values", "0.5,0.9"}, {"normals", "true"}}, mesh));
  };
  std::string serial;
  {
    const cont::ScopedRuntimeDeviceTracker device(cont::DeviceAdapterTagSerial{});
    serial = contour();
  }
  for (const int threads : {2, 7, 0}) {
    cont::SetThreadCount(threads);
    EXPECT_TRUE(contour() == serial) << threads << " threads";
  }
  for (const auto set :
       {cont::InstructionSet::Baseline, cont::InstructionSet::Avx2, cont::InstructionSet::Avx512}) {
    if (set > cont::GetBestInstructionSet()) break;
    cont::SetInstructionSet(set);
    EXPECT_TRUE(contour() == serial) << "instruction set " << static_cast<int>(set);
  }
}

TEST(Contour, RowsOfAnyLengthGiveWhatTheirCellsGive) {
  for (const Id length : {2, 63, 64, 65, 128, 129}) {
    const auto wave = [](const Vec3f_64& point) {
      return Sin(40 * point[0] + 2 * point[1]) + point[2] * point[0];
    };
    const cont::DataSet grid =
        Filtered("contour", {{"values", "0.1"}}, WithField(MakeCube("uniform", {length, 3, 4}), "f", wave));
    const cont::DataSet cells =
        Filtered("contour", {{"values", "0.1"}}, WithField(MakeCube("hexahedra", {length, 3, 4}), "f", wave));
    EXPECT_EQ(grid.GetNumberOfPoints(), cells.GetNumberOfPoints()) << length;
    EXPECT_EQ(grid.GetNumberOfCells(), cells.GetNumberOfCells()) << length;
    EXPECT_EQ(Shell(grid).OpenEdges, Shell(cells).OpenEdges) << length;
  }
}

TEST(Contour, APlaneThroughEveryCellOfALongRowIsWhole) {
  const auto height = [](const Vec3f_64& point) { return point[2]; };
  const Shell plane(
      Filtered("contour", {{"values", "0.1"}}, WithField(MakeCube("uniform", {401, 3, 2}), "f", height)));
  EXPECT_EQ(plane.OpenEdges, 2 * (400 + 2));
  EXPECT_NEAR(plane.Area, 4, 1e-12);
}

TEST(Contour, AFlatGridGivesACircleInAnyPlane) {
  for (const Id3& size : {Id3(41, 41, 1), Id3(41, 1, 41), Id3(1, 41, 41)}) {
    const UniformGrid grid{size, Vec3f_64(Id3(1) - size) / 40, Vec3f_64(0.05)};
    const cont::DataSet sheet(cont::UnknownCellSet(cont::GridExtent{size}), {"points", grid});
    const cont::DataSet circle = Filtered("contour", {{"values", "0.73"}},
                                          WithField(sheet, "r", [](auto point) { return Magnitude(point); }));
    EXPECT_NEAR(Shell(circle).Length, 2 * pi * 0.73, 5e-3);
    EXPECT_EQ(circle.GetNumberOfPoints(), circle.GetNumberOfCells());
    EXPECT_NEAR(Shell(circle).EnclosedArea, size[2] == 1 ? -pi * 0.73 * 0.73 : 0, 5e-3)
        << "higher values lie on the left";
  }
}

const std::vector<Vec3f_64> UnitCorners{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0},
                                        {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};

TEST(Contour, MixedDimensionsGiveVerticesThenLinesThenTrianglesOnSharedPoints) {
  cont::DataSet mesh = MakeMesh(UnitCorners, {{CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 3, 4, 5, 6, 7}},
                                              {CELL_SHAPE_PIXEL, {0, 1, 3, 2}},
                                              {CELL_SHAPE_VERTEX, {0}},
                                              {CELL_SHAPE_POLY_LINE, {0, 1, 2, 3}},
                                              {CELL_SHAPE_POLYGON, {4, 5, 6, 7}},
                                              {CELL_SHAPE_LINE, {5, 4}}});
  mesh.AddCellField("cell", std::vector<Int32>{0, 1, 2, 3, 4, 5});
  const cont::DataSet cut = Filtered("contour", {{"field", "x"}, {"values", "0.25"}},
                                     WithField(mesh, "x", [](auto point) { return point[0]; }));
  EXPECT_EQ(cut.GetNumberOfPoints(), 4);
  EXPECT_THAT(ValuesOf(cut.GetCellSet().GetShapes()), testing::ElementsAre(1, 1, 1, 3, 3, 5, 5));
  EXPECT_THAT(ValuesOf(cut.GetField("cell").GetData().GetComponents<Int32>()),
              testing::ElementsAre(3, 3, 5, 1, 4, 0, 0));
  EXPECT_DOUBLE_EQ(Shell(cut).Length, 2);
  EXPECT_DOUBLE_EQ(Shell(cut).Area, 1);
}

TEST(Contour, AStripsLinesAllRunOneWay) {
  const cont::DataSet strip = MakeMesh(UnitCorners, {{CELL_SHAPE_TRIANGLE_STRIP, {3, 0, 2, 1}}});
  const Shell line(
      Filtered("contour", {{"values", "0.25"}}, WithField(strip, "x", [](auto point) { return point[0]; })));
  EXPECT_DOUBLE_EQ(line.Length, 1);
  EXPECT_DOUBLE_EQ(line.EnclosedArea, -0.125);
}

TEST(Contour, CollapsedCornersAndSurplusPointsChangeNothing) {
  const auto height = [](const Vec3f_64& point) { return point[2]; };
  const Shell wedge(Filtered(
      "contour", {{"values", "0.5"}},
      WithField(MakeMesh(UnitCorners, {{CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 2, 4, 5, 6, 6}}}), "z", height)));
  EXPECT_DOUBLE_EQ(wedge.Area, 0.5);
  EXPECT_EQ(wedge.CollapsedCells, 0);
  const Shell tetra(
      Filtered("contour", {{"values", "0.5"}},
               WithField(MakeMesh(UnitCorners, {{CELL_SHAPE_TETRA, {0, 1, 3, 4, 5, 6}}}), "z", height)));
  EXPECT_DOUBLE_EQ(tetra.Area, 0.125);
}

TEST(Contour, AConcavePolyhedronIsNotItsHull) {
  std::vector<Vec3f_64> points;
  std::vector<Ids> faces{{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}};
  for (const Float64 z : {0, 1})
    points.insert(points.end(), {{2, 0, z}, {2, 1, z}, {1, 1, z}, {1, 2, z}, {0, 2, z}, {0, 0, z}});
  for (Id i = 0; i < 6; ++i) faces.push_back({i, (i + 1) % 6, (i + 1) % 6 + 6, i + 6});
  const cont::DataSet prism =
      MakeMesh(points, {{CELL_SHAPE_POLYHEDRON, ValuesOf(cont::ArrayHandleIndex(12)), faces}});
  EXPECT_DOUBLE_EQ(Shell(Filtered("contour", {{"values", "0.5"}},
                                  WithField(prism, "z", [](auto point) { return point[2]; })))
                       .Area,
                   3);
}

TEST(Contour, CellsThatCannotBeSubdividedAreRefusedByName) {
  const cont::DataSet curved =
      WithField(MakeMesh(UnitCorners, {{76, {0, 1, 2, 3, 4, 5}}}), "x", [](auto point) { return point[0]; });
  EXPECT_THAT([&] { Filtered("contour", {}, curved); }, Refuses<cont::Error>("Bezier triangle", "quadratic"));
}

}  // namespace vizlet::test::contour_shape
