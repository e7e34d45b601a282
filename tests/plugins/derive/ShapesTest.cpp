#include <numeric>

#include "plugins/derive/Checks.h"

namespace vizlet::test::derived {

TEST(CellSize, AddsUpToTheCubeInEveryKindOfMesh) {
  for (const std::string& kind : CubeKinds) {
    const Numbers sizes = Derived("cell-size", {}, MakeCube(kind, {4, 3, 3}), "size");
    EXPECT_NEAR(std::reduce(sizes.begin(), sizes.end()), 8, 1e-9) << kind;
    EXPECT_GT(std::ranges::min(sizes), 0) << kind;
  }
  const DataSet lower =
      MakeMesh(UnitCubeCorners(),
               {{CELL_SHAPE_VERTEX, {0}}, {CELL_SHAPE_LINE, {0, 6}}, {CELL_SHAPE_TRIANGLE, {0, 1, 2}}});
  EXPECT_THAT(Derived("cell-size", {}, lower, "size"), IsNear({0, Sqrt(3.0), 0.5}));
}

Numbers Quality(const std::string& measure, const DataSet& mesh) {
  return Derived("mesh-quality", {{"measure", measure}}, mesh, measure);
}

TEST(MeshQuality, IsOneForRegularCells) {
  std::vector<Vec3f_64> points = UnitCubeCorners();
  points.insert(points.end(), {{0.5, 0.5, Sqrt(0.5)}, {0.5, Sqrt(0.75), 0}, {0.5, Sqrt(0.75), 1}});
  const DataSet mesh = MakeMesh(points, {{CELL_SHAPE_TRIANGLE, {0, 1, 9}},
                                         {CELL_SHAPE_PIXEL, {0, 1, 3, 2}},
                                         {CELL_SHAPE_TETRA, {0, 2, 7, 5}},
                                         {CELL_SHAPE_VOXEL, {0, 1, 3, 2, 4, 5, 7, 6}},
                                         {CELL_SHAPE_WEDGE, {0, 1, 9, 4, 5, 10}},
                                         {CELL_SHAPE_WEDGE, {4, 5, 10, 0, 1, 9}},
                                         {CELL_SHAPE_PYRAMID, {0, 1, 2, 3, 8}}});
  const Float64 none = Nan64();
  EXPECT_THAT(Quality("scaled-jacobian", mesh), IsEverywhere({1}, 7));
  EXPECT_THAT(Quality("edge-ratio", mesh), IsEverywhere({1}, 7));
  EXPECT_THAT(Quality("aspect-ratio", mesh), IsNear({1, 1, 1, none, none, none, none}));
  EXPECT_THAT(Quality("min-angle", mesh), IsNear({60, 90, 60, 90, 60, 60, 60}));
  EXPECT_THAT(Quality("max-angle", mesh), IsNear({60, 90, 60, 90, 90, 90, 90}));
}

TEST(MeshQuality, ShowsInvertedConcaveAndCollapsedCells) {
  std::vector<Vec3f_64> points = UnitCubeCorners();
  points.emplace_back(0.25, 0.25, 0);
  const DataSet mesh = MakeMesh(points, {{CELL_SHAPE_HEXAHEDRON, {4, 5, 6, 7, 0, 1, 2, 3}},
                                         {CELL_SHAPE_QUAD, {0, 1, 8, 3}},
                                         {CELL_SHAPE_TRIANGLE, {0, 1, 1}}});
  EXPECT_THAT(Quality("scaled-jacobian", mesh), IsNear({-1, -0.8, 0}));
  EXPECT_NEAR(Quality("max-angle", mesh).at(1), 180 + ASin(0.8) / Pi_180(), 1e-9);
  EXPECT_EQ(Quality("edge-ratio", mesh).at(2), Infinity64());
}

TEST(MeshQuality, MeasuresPolyhedraAndCurvedCellsOrSaysWhyNot) {
  EXPECT_THAT(Quality("edge-ratio", MakeCube("polyhedra", {2, 2, 3})), IsNear({2, 2}));
  EXPECT_THAT(Quality("max-angle", MakeQuadraticTetrahedron()), IsNear({90}));
  EXPECT_THAT(RunBuiltIn("mesh-quality", {}, MakeCube("polyhedra", {2, 2, 2})).Report.Notes,
              ElementsAre(testing::HasSubstr("get NaN")));
}

/// The unit cube's skin. Its first face, which faces down, and one triangle are wound inwards.
DataSet MakeBox() {
  DataSet box = MakeMesh(UnitCubeCorners(), {{CELL_SHAPE_PIXEL, {0, 1, 3, 2}},
                                             {CELL_SHAPE_QUAD, {4, 5, 6, 7}},
                                             {CELL_SHAPE_POLYGON, {0, 1, 5, 4}},
                                             {CELL_SHAPE_QUAD, {1, 2, 6, 5}},
                                             {CELL_SHAPE_QUAD, {2, 3, 7, 6}},
                                             {CELL_SHAPE_TRIANGLE, {3, 0, 4}},
                                             {CELL_SHAPE_TRIANGLE, {3, 7, 4}}});
  return WithField(box, "x", [](const Vec3f_64& p) { return p[0]; });
}

const Numbers BoxNormals{0, 0, -1, 0, 0, 1, 0, -1, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0, -1, 0, 0};

TEST(Normals, FollowMostOfTheSurfaceAndTheCellsAreWoundToMatch) {
  const DataSet found = Filtered("normals", {}, MakeBox());
  EXPECT_THAT(NumbersOf(found.GetCellField("normals")), IsNear(BoxNormals));
  const DataSet diagonals = WithTuples(found, "d", [](const Vec3f_64& p) {
    const Vec3f_64 outwards = Normal(p - Vec3f_64(0.5));
    return Numbers{outwards[0], outwards[1], outwards[2]};
  });
  EXPECT_THAT(NumbersOf(found.GetPointField("normals")), IsNear(NumbersOf(diagonals.GetField("d")), 1e-6));
  EXPECT_TRUE(found.GetPointField("normals").HasRole(cont::FieldRole::Normals));
  const plugin::Settings asWound{{"consistent", "false"}, {"on", "cells"}};
  EXPECT_THAT(NumbersOf(Filtered("normals", asWound, found).GetCellField("normals")), IsNear(BoxNormals));
  EXPECT_EQ(Derived("normals", asWound, MakeBox(), "normals").at(2), 1);
  EXPECT_EQ(Derived("normals", {{"flip", "true"}, {"on", "cells"}}, MakeBox(), "normals").at(5), -1);
}

TEST(Normals, SplittingGivesEachFaceOfABoxItsOwnPoints) {
  const DataSet found = Filtered("normals", {{"split", "true"}}, MakeBox());
  ASSERT_EQ(found.GetNumberOfPoints(), 24);
  const Numbers normals = NumbersOf(found.GetPointField("normals"));
  for (Id cell = 0; cell < 7; ++cell) {
    for (const Id point : PointsOfCell(found, cell)) {
      EXPECT_THAT(Numbers(normals.begin() + 3 * point, normals.begin() + 3 * point + 3),
                  IsNear({BoxNormals.begin() + 3 * cell, BoxNormals.begin() + 3 * cell + 3}));
    }
  }
  EXPECT_EQ(NumbersOf(found.GetField("x")),
            Derived("elevation", {{"direction", "1,0,0"}}, found, "elevation"));
  EXPECT_EQ(Filtered("normals", {{"split", "true"}, {"angle", "90"}}, MakeBox()).GetNumberOfPoints(), 8);
}

TEST(Normals, AreFoundOnGridsStripsAndCurvedFaces) {
  const DataSet grid(cont::UnknownCellSet(cont::GridExtent{{3, 1, 2}}), {"points", UniformGrid{{3, 1, 2}}});
  for (const char* split : {"false", "true"})
    EXPECT_THAT(Derived("normals", {{"split", split}}, grid, "normals"), IsEverywhere({0, -1, 0}, 6));
  const std::vector<Vec3f_64> points{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
  for (const CellOf& cell :
       {CellOf{22, {0, 1, 2, 3, 4, 5}}, CellOf{CELL_SHAPE_TRIANGLE_STRIP, {2, 5, 4, 0, 4, 3, 1}}})
    EXPECT_THAT(Derived("normals", {}, MakeMesh(points, {cell}), "normals"), IsEverywhere({0, 0, 1}, 6));
}

TEST(Normals, OfAVolumeAreRefusedWithWhatWouldWork) {
  EXPECT_THAT(
      [] {
        Filtered("normals", {}, MakeCube("tetrahedra", {2, 2, 2}));
      },
      Refuses<cont::ErrorFilterExecution>("-f surface"));
}

}  // namespace vizlet::test::derived
