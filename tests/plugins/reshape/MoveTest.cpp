#include <random>

#include "Measures.h"

namespace vizlet::test::moving {

using cont::DataSet;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

auto IsNear(const std::vector<Float64>& wanted) { return Pointwise(DoubleNear(1e-12), wanted); }

std::vector<Float64> Coordinates(const DataSet& mesh) {
  return NumbersOf(WithPlaces(mesh).GetField("place"));
}

TEST(Warp, ByALinearDisplacementScalesTheVolumeOfEveryKindOfMesh) {
  for (const std::string& kind : CubeKinds) {
    const DataSet warped = Filtered("warp", {{"scale", "0.5"}}, WithPlaces(MakeCube(kind, Id3(3))));
    EXPECT_NEAR(IntegralOf(warped), 27, 1e-12) << kind;
    EXPECT_NE(warped.GetCellSet().GetCellShape(0), CELL_SHAPE_VOXEL);
  }
}

TEST(Warp, MovesByAScalarAlongTheNormalsOrADirection) {
  DataSet sheet = MakeSheet(2);
  sheet.AddPointField("height", std::vector{1.0, 2.0, 0.0, Nan64()});
  EXPECT_THAT(Coordinates(Filtered("warp", {}, sheet)), IsNear({0, 0, 1, 1, 0, 2, 0, 1, 0, 1, 1, 0}));
  sheet.AddPointField("Normals", std::vector(4, Vec3f_64(0, -2, 0)));
  EXPECT_THAT(Coordinates(Filtered("warp", {}, sheet)), IsNear({0, -1, 0, 1, -2, 0, 0, 1, 0, 1, 1, 0}));
  EXPECT_THAT(Coordinates(Filtered("warp", {{"direction", "3,0,4"}, {"scale", "5"}}, sheet)),
              IsNear({3, 0, 4, 7, 0, 8, 0, 1, 0, 1, 1, 0}));
  EXPECT_THAT(
      [&] {
        Filtered("warp", {{"direction", "0,0,0"}}, sheet);
      },
      Refuses<cont::ErrorUsage>("direction"));
}

TEST(Warp, SuggestsAScaleForMovesThatCannotBeSeen) {
  DataSet sheet = MakeSheet(2);
  sheet.AddPointField("shift", std::vector(4, Vec3f_64(0, -2e-6, 0)));
  EXPECT_THAT(RunBuiltIn("warp", {{"field", "shift"}}, sheet).Report.Notes,
              testing::ElementsAre(testing::HasSubstr("scale=" + FormatNumber(1e5) + " would")));
  EXPECT_THAT(RunBuiltIn("warp", {{"field", "shift"}, {"scale", "1"}}, sheet).Report.Notes,
              testing::IsEmpty());
}

TEST(Transform, ScalesThenRotatesAboutTheCentreThenTranslates) {
  DataSet point = MakeMesh({{2, 1, 1}}, {{CELL_SHAPE_VERTEX, {0}}});
  point.AddPointField("velocity", std::vector{Vec3f_64(1, 2, 3)});
  point.AddPointField("flat", std::vector{Vec2f_64(1, 2)});
  point.AddPointField("color", std::vector{Vec3f_64(1, 2, 3)});
  point.AddPointField("normals", std::vector{Vec3f_64(0.8, 0.6, 0)});
  point.AddCellField("stress", std::vector{Vec<Float64, 6>(1, 2, 3, 4, 5, 6)});
  point.AddCellField("gradient", std::vector{Vec<Float64, 9>(1, 2, 3, 4, 5, 6, 7, 8, 9)});
  plugin::Settings settings{
      {"scale", "4,3,1"}, {"angle", "90"}, {"center", "1,0,0"}, {"translate", "0,0,5"}, {"except", "color"}};
  const DataSet moved = Filtered("transform", settings, point);
  EXPECT_THAT(Coordinates(moved), ElementsAre(-2, 4, 6));
  EXPECT_THAT(NumbersOf(moved.GetField("velocity")), ElementsAre(-2, 1, 3));
  EXPECT_THAT(NumbersOf(moved.GetField("flat")), ElementsAre(-2, 1));
  EXPECT_THAT(NumbersOf(moved.GetField("color")), ElementsAre(1, 2, 3));
  EXPECT_THAT(NumbersOf(moved.GetField("normals")), IsNear({-Sqrt(0.5), Sqrt(0.5), 0}));
  EXPECT_THAT(NumbersOf(moved.GetField("stress")), ElementsAre(2, 1, 3, -4, 6, -5));
  EXPECT_THAT(NumbersOf(moved.GetField("gradient")), ElementsAre(5, -4, -6, -2, 1, 3, -8, 7, 9));
  settings["scale-vectors"] = "true";
  EXPECT_THAT(NumbersOf(Filtered("transform", settings, point).GetField("velocity")), ElementsAre(-6, 4, 3));
  for (const auto& [name, value] : plugin::Settings{{"scale", "1,0,1"}, {"axis", "0,0,0"}}) {
    const plugin::Settings wrong{{name, value}};
    EXPECT_THAT([&] { Filtered("transform", wrong, point); }, Refuses<cont::ErrorUsage>(name));
  }
}

TEST(Transform, KeepsAGridUniformUnlessItIsSheared) {
  const auto kindAfter = [](const std::string& kind, const plugin::Settings& settings) {
    return Filtered("transform", settings, MakeCube(kind, Id3(3))).GetCoordinateSystem().GetKind();
  };
  EXPECT_EQ(kindAfter("uniform", {{"scale", "1,-2,3"}, {"angle", "20"}}), cont::CoordinatesKind::Uniform);
  EXPECT_EQ(kindAfter("rotated", {{"scale", "1,2,3"}}), cont::CoordinatesKind::Explicit);
  EXPECT_EQ(kindAfter("rectilinear", {{"scale", "-1,2,3"}}), cont::CoordinatesKind::Rectilinear);
  const DataSet image = Filtered("reflect", {{"normal", "0,1,0"}}, MakeCube("uniform", Id3(3)));
  EXPECT_FALSE(image.GetCoordinateSystem().GetUniformGrid().IsRotated());
}

TEST(Transform, KeepsValuesWithTheirPointsAndCellsWoundAsTheyWere) {
  for (const std::string& kind : CubeKinds) {
    for (const char* angle : {"0", "30"}) {
      SCOPED_TRACE(kind + " by " + angle);
      DataSet cube = WithPlaces(MakeCube(kind, {4, 3, 2}));
      cube.AddCellField("center", PlacesOf(Filtered("cell-centers", {}, cube)));
      const DataSet moved = Filtered(
          "transform", {{"scale", "2,-1,3"}, {"angle", angle}, {"axis", "1,2,3"}, {"scale-vectors", "true"}},
          cube);
      ASSERT_NO_THROW(cont::Validate(moved));
      EXPECT_THAT(NumbersOf(moved.GetField("place")), IsNear(Coordinates(moved)));
      EXPECT_THAT(NumbersOf(moved.GetField("center")),
                  IsNear(Coordinates(Filtered("cell-centers", {}, moved))));
      EXPECT_NEAR(IntegralOf(moved), 48, 1e-11);
      EXPECT_EQ(WhichAreInverted(moved), WhichAreInverted(cube));
    }
  }
}

TEST(Reflect, TurnsOverEveryKindOfFace) {
  const std::vector<Vec3f_64> points{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {2, 2, 0}, {0, 4, 0},
                                     {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {2, 1, 0}, {1, 2, 0}};
  for (const CellOf& cell : std::vector<CellOf>{{CELL_SHAPE_TRIANGLE, {0, 1, 2}},
                                                {CELL_SHAPE_PIXEL, {0, 1, 2, 3}},
                                                {CELL_SHAPE_POLYGON, {0, 1, 3, 4, 2}},
                                                {CELL_SHAPE_TRIANGLE_STRIP, {0, 1, 2, 3}},
                                                {CELL_SHAPE_TRIANGLE_STRIP, {0, 1, 2, 3, 4}},
                                                {22, {0, 1, 2, 5, 6, 7}},
                                                {23, {0, 1, 3, 2, 5, 8, 9, 7}},
                                                {30, {0, 1, 3, 2, 5, 9}},
                                                {36, {0, 1, 3, 2, 5, 8, 9, 7}},
                                                {70, {0, 1, 3, 2, 5, 8, 9, 7, 6}}}) {
    DataSet face = MakeMesh(points, {cell});
    face.AddCellField("up", std::vector{Vec3f_64(0, 0, 1)});
    const DataSet image = Filtered("reflect", {{"normal", "1,2,3"}, {"origin", "1,0,0"}}, face);
    const DataSet table = Filtered("integrate", {{"flux", "up"}}, image);
    EXPECT_NEAR(NumbersOf(table.GetField("flux")).at(0), IntegralOf(face), 1e-12) << int{cell.Shape};
  }
}

TEST(Reflect, JoinsBothHalvesOnThePlane) {
  for (const std::string& kind : CubeKinds) {
    if (kind == "rotated" || kind == "mirrored") continue;
    const DataSet whole =
        Filtered("reflect", {{"origin", "0,0,1"}, {"normal", "0,0,2"}, {"keep-original", "true"}},
                 MakeCube(kind, {4, 3, 3}));
    EXPECT_NEAR(IntegralOf(whole), 16, 1e-12) << kind;
    EXPECT_NEAR(IntegralOf(Filtered("surface", {}, whole)), 40, 1e-12) << kind;
  }
}

TEST(Reflect, MirrorsVectorsButReversesVorticity) {
  DataSet point = MakeMesh({{2, 1, 1}}, {{CELL_SHAPE_VERTEX, {0}}});
  for (const char* name : {"velocity", "Vorticity"})
    point.AddPointField(name, std::vector{Vec3f_32(1, 2, 3)});
  const DataSet image = Filtered("reflect", {{"normal", "1,0,0"}}, point);
  EXPECT_THAT(Coordinates(image), ElementsAre(-2, 1, 1));
  EXPECT_THAT(NumbersOf(image.GetField("velocity")), ElementsAre(-1, 2, 3));
  EXPECT_THAT(NumbersOf(image.GetField("Vorticity")), ElementsAre(1, -2, -3));
}

TEST(Smooth, RemovesNoiseButKeepsTheBoundary) {
  std::mt19937 random(1);
  const auto noise = [&](const Vec3f_64& at) {
    return Min(at[0] * (1 - at[0]), at[1] * (1 - at[1])) > 0 ? (random() % 2 == 0 ? 0.01 : -0.01) : 0;
  };
  const DataSet rough = Filtered("warp", {}, WithField(MakeSheet(17), "noise", noise));
  for (const DataSet& mesh : {rough, Filtered("triangulate", {}, rough)}) {
    const DataSet smooth = Filtered("smooth", {}, mesh);
    EXPECT_LT(IntegralOf(smooth) - 1, (IntegralOf(mesh) - 1) / 20);
    for (std::size_t i = 0; i < 17; ++i) EXPECT_EQ(PlacesOf(smooth)[i], PlacesOf(mesh)[i]);
  }
  EXPECT_THAT([] { Filtered("smooth", {}, MakeCube("wedges", Id3(2))); },
              Refuses<cont::Error>("put surface"));
}

TEST(Smooth, DampsAPolygonsRadiusByTheFactorOfItsMethod) {
  std::vector<Vec3f_64> points(12);
  Ids ids{0};
  for (Vec3f_64& point : points) {
    const Float64 angle = Pi() / 6 * static_cast<Float64>(ids.size());
    point = {Cos(angle), Sin(angle), 0};
    ids.push_back(std::ssize(ids) % 12);
  }
  const auto radiusAfter = [&](const std::string& method) {
    const DataSet loop = MakeMesh(points, {{CELL_SHAPE_POLY_LINE, ids}});
    return Magnitude(PlacesOf(Filtered("smooth", {{"method", method}, {"iterations", "3"}}, loop))[5]);
  };
  const Float64 step = 0.6 * (1 - Cos(Pi() / 6));
  EXPECT_NEAR(radiusAfter("laplace"), Pow(1 - step, 3), 1e-12);
  EXPECT_NEAR(radiusAfter("taubin"), Pow(1 - step * step, 3), 1e-12);
}

TEST(CellCenters, LieAtCentroidsAndCarryEveryField) {
  DataSet mesh = WithPlaces(MakeMesh(
      {{0, 0, 0}, {4, 3, 0}, {8, 0, 0}, {4, 7.5, 0}},
      {{CELL_SHAPE_LINE, {0, 1}}, {CELL_SHAPE_QUAD, {0, 1, 2, 3}}, {CELL_SHAPE_POLY_VERTEX, {2, 0}}}));
  mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{1, 0, 0});
  mesh.AddCellField("id", std::vector<Int32>{7, 8, 9});
  mesh.AddPointField("id", std::vector<Int32>{1, 2, 3, 4});
  const DataSet centers = Filtered("cell-centers", {}, mesh);
  EXPECT_THAT(Coordinates(centers), IsNear({4, 3.5, 0, 4, 0, 0}));
  EXPECT_THAT(NumbersOf(centers.GetPointField("place")), IsNear(Coordinates(centers)));
  EXPECT_THAT(NumbersOf(centers.GetPointField("id")), ElementsAre(8, 9));
  EXPECT_THAT(NumbersOf(centers.GetPointField("id_point")), ElementsAre(1, 3));

  mesh.AddCellField("id_point", std::vector<Int32>{4, 5, 6});
  const DataSet crowded = Filtered("cell-centers", {}, mesh);
  EXPECT_THAT(NumbersOf(crowded.GetPointField("id_point")), ElementsAre(5, 6));
  EXPECT_THAT(NumbersOf(crowded.GetPointField("id_point_2")), ElementsAre(1, 3));
}

}  // namespace vizlet::test::moving
