// Glyphs and tubes.
#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Pieces.h"
#include "support/Sampling.h"

namespace vizlet::test::shapes {

using cont::DataSet;
using testing::Each;
using testing::ElementsAre;

/// By the divergence theorem, so it is only right for a closed surface that faces outwards. Normals must
/// agree.
Float64 EnclosedVolume(const DataSet& surface) {
  const std::vector<Vec3f_64> places = PlacesOf(surface);
  const auto normals =
      ValuesOf(surface.GetPointField("normals").GetData().AsArrayHandle<cont::ArrayHandle<Vec3f_32>>());
  Float64 volume = 0;
  for (Id cell = 0; cell < surface.GetNumberOfCells(); ++cell) {
    const Ids ids = PointsOfCell(surface, cell);
    for (std::size_t i = 2; i < ids.size(); ++i) {
      const Vec3f_64 area = TriangleNormal(places[ids[0]], places[ids[i - 1]], places[ids[i]]);
      volume += Dot(area, places[ids[0]] - Vec3f_64(3, 5, 7)) / 6;
      EXPECT_GT(Dot(Normal(area), Vec3f_64(normals[ids[i]])), 0.5);
    }
  }
  return volume;
}

Float64 PolygonArea(int sides, Float64 radius) { return sides * radius * radius * Sin(TwoPi() / sides) / 2; }

DataSet TwoVectors() {
  DataSet cloud = MakeMesh({{0, 0, 0}, {10, 0, 0}, {20, 0, 0}, {30, 0, 0}}, {});
  cloud.AddPointField("v", std::vector<Vec3f_64>{{0, 0, -2}, {0, 0, 0}, {Nan64(), 0, 0}, {0, 0.6, 0.8}});
  cloud.AddPointField("mass", std::vector<Int16>{1, 2, 3, -4});
  return cloud;
}

/// The sources of line glyphs.
std::vector<Vec3f_64> ChosenPlaces(const DataSet& lines) {
  std::vector<Vec3f_64> places = PlacesOf(lines);
  for (std::size_t i = 0; 2 * i < places.size(); ++i) places[i] = places[2 * i];
  places.resize(places.size() / 2);
  return places;
}

TEST(Glyphs, AreClosedSolidsOfTheRightVolume) {
  const auto volumeOf = [](const char* shape) {
    return EnclosedVolume(Filtered("glyphs", {{"shape", shape}, {"factor", "1"}}, TwoVectors()));
  };
  EXPECT_NEAR(volumeOf("cube"), 9, 1e-10);
  EXPECT_NEAR(volumeOf("cone"), 9 * PolygonArea(12, 0.25) / 3, 1e-10);
  EXPECT_NEAR(volumeOf("auto"), 9 * (0.65 * PolygonArea(8, 0.035) + 0.35 * PolygonArea(8, 0.11) / 3), 1e-10);
  EXPECT_NEAR(volumeOf("sphere"), 4 * 0.92 * Pi() / 6, 0.02);
}

TEST(Glyphs, PointAlongTheVectorsAndFollowTheScale) {
  const auto tipsOf = [](plugin::Settings settings) {
    settings["shape"] = "line";
    const DataSet lines = Filtered("glyphs", settings, TwoVectors());
    EXPECT_THAT(ValuesOf(lines.GetPointField("mass").GetData().GetComponents<Int16>()),
                ElementsAre(1, 1, -4, -4));
    return Vec2f_64(PlacesOf(lines).at(1)[2], PlacesOf(lines).at(3)[2] / 0.8);
  };
  EXPECT_LT(Magnitude(tipsOf({{"size", "4"}}) - Vec2f_64(-4, 2)), 1e-12);
  EXPECT_LT(Magnitude(tipsOf({{"size", "4"}, {"scale", "mass"}}) - Vec2f_64(-1, 4)), 1e-12);
  EXPECT_LT(Magnitude(tipsOf({{"size", "4"}, {"scaled", "false"}}) - Vec2f_64(-4, 4)), 1e-12);
}

TEST(Glyphs, AreSpreadThroughSpaceAndNotByTheMeshsDensity) {
  const DataSet square(cont::CellSetStructured<2>(Id2(60, 60)), {"points", UniformGrid{{60, 60, 1}}});
  std::vector<Vec3f_64> points = PlacesOf(square);
  // Graded along x, and tilted so that it fills little of its box.
  for (Vec3f_64& point : points) point = {point[0] * point[0] / 59, point[1], point[1]};
  const std::vector<Vec3f_64> chosen =
      ChosenPlaces(Filtered("glyphs", {{"shape", "line"}, {"count", "100"}}, MakeMesh(points, {})));
  EXPECT_THAT(chosen.size(), testing::AllOf(testing::Ge(80U), testing::Le(100U)));
  const auto onLeft = std::ranges::count_if(chosen, [](const Vec3f_64& place) { return place[0] < 29.5; });
  EXPECT_NEAR(static_cast<Float64>(onLeft) / static_cast<Float64>(chosen.size()), 0.5, 0.07);
}

TEST(Glyphs, CarryCellFieldsAndLeaveOutHiddenCells) {
  DataSet row(cont::CellSetStructured<1>(4), {"points", UniformGrid{{4, 1, 1}}});
  row.AddCellField("p", std::vector<Float32>{2, 4, 8});
  row.AddCellField("part_id", std::vector<Int32>{7, 9, 11});
  row.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 0, 32});
  const DataSet lines = Filtered("glyphs", {{"shape", "line"}}, row);
  EXPECT_THAT(NumbersOf(lines.GetPointField("p")), ElementsAre(2, 2, 3, 3, 4, 4));
  EXPECT_THAT(NumbersOf(lines.GetPointField("part_id")), ElementsAre(7, 7, 9, 9, 9, 9));
}

TEST(Glyphs, AreAtTheSamePointsInPiecesAndOnRanks) {
  const DataSet mesh = MakeCube("hexahedra", Id3(7));
  EXPECT_EQ(Filtered("glyphs", {{"shape", "line"}}, InPieces(mesh, 3)).GetNumberOfCells(), 7 * 7 * 7);
  const plugin::Settings settings{{"shape", "line"}, {"count", "30"}};
  EXPECT_THAT(PlacesOf(cont::Append(FilteredOnRanks(3, "glyphs", settings, mesh))),
              testing::UnorderedElementsAreArray(PlacesOf(Filtered("glyphs", settings, mesh))));
}

DataSet Polyline(const std::vector<Vec3f_64>& points) {
  CellOf line{CELL_SHAPE_POLY_LINE, {}};
  for (Id i = 0; i < std::ssize(points); ++i) line.Points.push_back(i);
  return WithValues(MakeMesh(points, {line}), "middle", [](const Vec3f_64& at) { return at; });
}

/// How far each point of a tube is from the point of the line that it came from.
std::vector<Float64> RadiiOf(const DataSet& tube) {
  const std::vector<Float64> middles = NumbersOf(tube.GetPointField("middle"));
  std::vector<Float64> radii;
  for (const Float64* at = middles.data(); const Vec3f_64& place : PlacesOf(tube)) {
    radii.push_back(Magnitude(place - Vec3f_64(at[0], at[1], at[2])));
    at += 3;
  }
  return radii;
}

TEST(Tubes, KeepTheirSectionThroughBendsAndRepeatedPoints) {
  // A twist or a pinch would lose volume.
  const DataSet line =
      Polyline({{0, 0, 0}, {0, 0, 0}, {0, 0, 5}, {3, 0, 9}, {3, 0, 9}, {3, 3, 13}, {3, 3, 13}});
  EXPECT_NEAR(EnclosedVolume(Filtered("tubes", {{"radius", "0.1"}, {"sides", "6"}}, line)),
              15 * PolygonArea(6, 0.1), 1e-10);
  const DataSet open = Filtered("tubes", {{"caps", "false"}, {"sides", "5"}}, line);
  EXPECT_EQ(open.GetNumberOfCells(), 3 * 5);
  EXPECT_EQ(open.GetNumberOfPoints(), 4 * 5);
}

TEST(Tubes, StayRoundAtSharpTurns) {
  const DataSet line =
      Polyline({{0, 0, 0}, {1, 0, 0}, {0, 0, 0}, {1, 0.01, 0}, {1, 1, 0}, {Nan64(), 0, 0}, {1, 1, 1}});
  EXPECT_THAT(RadiiOf(Filtered("tubes", {{"radius", "0.1"}}, line)), Each(testing::DoubleNear(0.1, 1e-12)));
}

TEST(Tubes, CloseALoopWithoutCaps) {
  std::vector<Vec3f_64> points(13);
  for (int i = 0; i < 13; ++i) points[i] = {Cos(Pi() * (i % 12) / 6), Sin(Pi() * (i % 12) / 6), 0};
  const DataSet tube = Filtered("tubes", {{"radius", "0.1"}}, Polyline(points));
  EXPECT_EQ(tube.GetNumberOfCells(), 12 * 8);
  EXPECT_NEAR(EnclosedVolume(tube), 24 * Sin(Pi() / 12) * PolygonArea(8, 0.1), 1e-10);
}

TEST(Tubes, FollowAFieldAlongACurvedEdge) {
  DataSet edge = Polyline({{0, 0, 0}, {2, 0, 0}, {1, 0, 0}});
  edge.SetCellSet(MakeMesh(PlacesOf(edge), {{21, {0, 1, 2}}}).GetCellSet());
  edge.AddPointField("width", std::vector<Float64>{0, 4, -2});
  edge.AddCellField("name", cont::UnknownArrayHandle(std::vector<std::string>{"vein"}));
  const DataSet tube =
      Filtered("tubes", {{"scale", "width"}, {"factor", "0.25"}, {"sides", "3"}, {"caps", "false"}}, edge);
  const std::vector<Vec3f_64> places = PlacesOf(tube);
  ASSERT_GT(places.size(), 9);
  for (std::size_t i = 0; const Float64 radius : RadiiOf(tube)) {
    const Float64 x = places[i++][0];
    EXPECT_NEAR(radius, Max(Abs(4 * x * x - 6 * x) / 4, 0.02), 1e-12);
  }
  EXPECT_EQ(tube.GetCellField("name").GetData().GetStrings().back(), "vein");
}

TEST(Tubes, FollowTheParabolaThroughThreeNodes) {
  const DataSet edge = MakeMesh({{-1, 1, 0}, {1, 1, 0}, {0, 0, 0}}, {{21, {0, 1, 2}}});
  const std::vector<Vec3f_64> places = PlacesOf(Filtered("tubes", {{"radius", "1e-4"}}, edge));
  EXPECT_TRUE(std::ranges::any_of(places, [](const Vec3f_64& at) { return Abs(at[0] - 0.5) < 0.1; }));
  for (const Vec3f_64& place : places) EXPECT_NEAR(place[1], place[0] * place[0], 3e-4);
}

TEST(Glyphs, PutTwoComponentsInThePlaneOfAllTheBlocks) {
  const auto upwards = [](const Vec3f_64&) { return Vec2f_64(0, 1); };
  cont::DataTree blocks;
  blocks.Blocks = {WithValues(MakeMesh({{0, 0, 0}, {1, 0, 0}}, {{CELL_SHAPE_LINE, {0, 1}}}), "v", upwards),
                   WithValues(MakeMesh({{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}}),
                              "v", upwards)};
  for (const DataSet& lines :
       RunBuiltIn("glyphs", {{"shape", "line"}, {"factor", "1"}}, blocks).Output.GetLeaves())
    EXPECT_EQ(PlacesOf(lines).at(1), Vec3f_64(0, 0, 1));
}

TEST(Glyphs, AreSizedButNotTurnedByPrincipalValues) {
  const DataSet cloud =
      WithValues(TwoVectors(), "principal_stress", [](const Vec3f_64&) { return Vec3f_64(3, 2, 1); });
  EXPECT_THAT(
      [&] {
        Filtered("glyphs", {{"orient", "principal_stress"}}, cloud);
      },
      Refuses<cont::ErrorUsage>("is no vector"));
  EXPECT_GT(Filtered("glyphs", {{"orient", "v"}, {"scale", "principal_stress"}}, cloud).GetNumberOfCells(),
            0);
}

TEST(Tubes, NeedLines) {
  EXPECT_THAT([] { Filtered("tubes", {}, MakeCube("uniform", Id3(2))); },
              Refuses<cont::Error>("lines are needed", "streamlines"));
  EXPECT_EQ(Filtered("tubes", {}, MakeMesh({}, {})).GetNumberOfCells(), 0);
  EXPECT_EQ(Filtered("tubes", {}, Polyline({{1, 1, 1}, {1, 1, 1}})).GetNumberOfCells(), 0);
}

}  // namespace vizlet::test::shapes
