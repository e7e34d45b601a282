#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Pieces.h"
#include "support/Sampling.h"

namespace vizlet::test::streamlines {

using cont::DataSet;
using testing::Each;
using testing::ElementsAre;

enum Ending { Outside = 1, Stagnant, Length, Time, Steps, NotFinite };

Vec3f_64 Rotation(const Vec3f_64& at) { return {-2 * at[1], 2 * at[0], 0}; }
Vec3f_64 Swirl(const Vec3f_64& at) {
  return {-at[1] + 0.2 * Sin(3 * at[2]), at[0], 0.3 + 0.1 * at[0] * at[1]};
}

DataSet Stream(const std::function<Vec3f_64(const Vec3f_64&)>& formula, const std::string& kind = "uniform") {
  return WithValues(MakeCube(kind, {7, 6, 5}), "v", formula);
}

DataSet TraceFrom(const std::string& seed, plugin::Settings settings, const cont::DataTree& input) {
  settings.insert({{"center", seed}, {"radius", "0"}});
  return Filtered("streamlines", settings, input);
}

std::vector<Float64> Values(const DataSet& lines, const std::string& name) {
  return NumbersOf(lines.GetField(name));
}

/// Expects one turn of `Rotation`, which takes the time pi.
void ExpectCloses(const DataSet& mesh, const std::string& seed, Float64 tolerance) {
  const DataSet line =
      TraceFrom(seed, {{"direction", "forward"}, {"time", "3.141592653589793"}, {"tolerance", "1e-7"}}, mesh);
  ASSERT_EQ(line.GetNumberOfCells(), 1);
  EXPECT_LT(Magnitude(PlacesOf(line).back() - PlacesOf(line).front()), tolerance);
  EXPECT_GT(line.GetCoordinateSystem().GetBounds().X.Length(), 0.9);
  EXPECT_NEAR(Values(line, "integration-time").back(), Pi(), 1e-7);
  EXPECT_THAT(Values(line, "forward-end"), ElementsAre(Time));
}

TEST(Streamlines, CloseInSolidRotationOnEveryKindOfMesh) {
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    ExpectCloses(Stream(Rotation, kind), "0.5,0.1,0.2", 1e-6);
  }
}

TEST(Streamlines, FollowTwoComponentsInAnyFlatMesh) {
  for (const IdComponent up : {1, 2}) {
    const Id3 size(9, up == 1 ? 9 : 1, up == 1 ? 1 : 9);
    const DataSet grid =
        WithValues({cont::UnknownCellSet(cont::GridExtent{size}),
                    {"points", UniformGrid{size, {0, 0, 0}, Vec3f_64(0.25)}}},
                   "v", [&](const Vec3f_64& at) { return Vec2f_64(2 - 2 * at[up], 2 * at[0] - 2); });
    for (const DataSet& mesh : {grid, Filtered("triangulate", {}, grid)})
      ExpectCloses(mesh, up == 1 ? "1.5,1.1,0" : "1.5,0,1.1", 1e-6);
  }
}

TEST(Streamlines, StayOnACurvedSurface) {
  const DataSet cube = WithField(WithValues(MakeCube("uniform", Id3(21)), "v", Rotation), "r",
                                 [](const Vec3f_64& at) { return Magnitude(at); });
  const DataSet sphere = Filtered("contour", {{"field", "r"}, {"values", "0.77"}}, cube);
  const DataSet lines =
      Filtered("streamlines", {{"count", "3"}, {"length", "4"}, {"direction", "forward"}}, sphere);
  EXPECT_THAT(Values(lines, "forward-end"), ElementsAre(Length, Length, Length));
  const std::vector<Vec3f_64> places = PlacesOf(lines);
  for (Id line = 0; line < 3; ++line) {
    const Ids ids = PointsOfCell(lines, line);
    for (const Id id : ids) {
      EXPECT_NEAR(Magnitude(places[id]), 0.77, 0.01);
      EXPECT_NEAR(places[id][2], places[ids[0]][2], 0.02);
    }
  }
}

TEST(Streamlines, BothWaysGiveOneLineWithItsTimesAndFields) {
  DataSet mesh = WithField(Stream([](const Vec3f_64& at) { return Vec3f_64(2 + at[0], 0, 0); }), "x",
                           [](const Vec3f_64& at) { return at[0]; });
  mesh.AddCellField("zone_id", std::vector<Int64>(mesh.GetNumberOfCells(), (Int64{1} << 60) + 1));
  const DataSet lines =
      Filtered("streamlines", {{"start", "0,-2,0"}, {"end", "0,0.5,0"}, {"count", "2"}}, mesh);
  EXPECT_THAT(Values(lines, "seed-id"), ElementsAre(1));
  EXPECT_THAT(Values(lines, "backward-end"), ElementsAre(Outside));
  EXPECT_THAT(Values(lines, "forward-end"), ElementsAre(Outside));
  EXPECT_THAT(ValuesOf(lines.GetPointField("zone_id").GetData().GetComponents<Int64>()),
              Each((Int64{1} << 60) + 1));
  const std::vector<Float64> x = Values(lines, "x");
  EXPECT_EQ(std::ranges::adjacent_find(x, std::greater_equal()), x.end());
  EXPECT_NEAR(x.front(), -1, 1e-3);
  EXPECT_NEAR(x.back(), 1, 1e-3);
  const std::vector<Float64> times = Values(lines, "integration-time");
  for (std::size_t i = 0; const Vec3f_64& place : PlacesOf(lines)) {
    EXPECT_NEAR(x[i], place[0], 1e-12);
    EXPECT_NEAR(times[i++], Log(1 + place[0] / 2), 1e-7);
  }
}

TEST(Streamlines, SayWhyTheyEnd) {
  const DataSet even = Stream([](const Vec3f_64&) { return Vec3f_64(2, 0, 0); });
  const DataSet measured = TraceFrom("0,0,0", {{"length", "0.7"}, {"direction", "backward"}}, even);
  EXPECT_NEAR(PlacesOf(measured).front()[0], -0.7, 1e-12);
  EXPECT_THAT(Values(measured, "backward-end"), ElementsAre(Length));
  EXPECT_THAT(Values(measured, "forward-end"), ElementsAre(0));
  const DataSet counted = TraceFrom("0,0,0", {{"steps", "2"}}, even);
  EXPECT_EQ(counted.GetNumberOfPoints(), 5);
  EXPECT_THAT(Values(counted, "forward-end"), ElementsAre(Steps));

  const DataSet sink = Stream([](const Vec3f_64& at) { return Vec3f_64(0.1) - at; });
  const DataSet sunk = TraceFrom("0.8,0.3,-0.5", {}, sink);
  EXPECT_THAT(Values(sunk, "forward-end"), ElementsAre(Stagnant));
  EXPECT_LT(Magnitude(PlacesOf(sunk).back() - Vec3f_64(0.1)), 1e-3);
  EXPECT_LT(sunk.GetNumberOfPoints(), 60);
  EXPECT_NEAR(
      Magnitude(PlacesOf(TraceFrom("0.8,0.3,-0.5", {{"min-speed", "0.25"}}, sink)).back() - Vec3f_64(0.1)),
      0.25, 1e-3);

  const DataSet broken = Stream([](const Vec3f_64& at) { return Vec3f_64(at[0] > 0.9 ? Nan64() : 1, 0, 0); });
  EXPECT_THAT(Values(TraceFrom("0,0,0", {}, broken), "forward-end"), ElementsAre(NotFinite));
}

TEST(Streamlines, TakeRoundingNoiseForRestInAnyUnit) {
  for (const Float64 unit : {1.0, 1e-20}) {
    const DataSet flow =
        Stream([&](const Vec3f_64& at) { return Vec3f_64(0, at[0] > 0 ? unit : 1e-20 * unit, 0); });
    EXPECT_EQ(TraceFrom("0.8,0,0", {}, flow).GetNumberOfCells(), 1);
    EXPECT_EQ(TraceFrom("-0.8,0,0", {}, flow).GetNumberOfCells(), 0);
    EXPECT_EQ(TraceFrom("-0.8,0,0", {{"min-speed", "1e-60"}}, flow).GetNumberOfCells(), 1);
  }
}

TEST(Streamlines, TakeCellVectorsAndStopAtGhosts) {
  DataSet mesh = MakeCube("uniform", {5, 2, 2});
  mesh.AddCellField("v", std::vector<Vec3f_32>(4, {1, 0, 0}));
  mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 0, 0, 32});
  const DataSet line = TraceFrom("0,0,0", {}, mesh);
  EXPECT_NEAR(PlacesOf(line).front()[0], -1, 1e-3);
  EXPECT_NEAR(PlacesOf(line).back()[0], 0.5, 1e-3);
  EXPECT_FALSE(line.HasField(cont::GhostFieldName));
}

TEST(Streamlines, StartInASphereOrAtAnotherInput) {
  const plugin::Settings once{{"steps", "1"}, {"direction", "forward"}};
  plugin::Settings ball = once;
  ball.insert({{"center", "1,0,0"}, {"radius", "0.3"}, {"count", "20"}});
  const DataSet lines =
      Filtered("streamlines", ball, Stream([](const Vec3f_64&) { return Vec3f_64(-1, 0, 0); }));
  ASSERT_EQ(lines.GetNumberOfCells(), 20);
  for (Id line = 0; line < 20; ++line)
    EXPECT_LE(Magnitude(PlacesOf(lines)[2 * line] - Vec3f_64(1, 0, 0)), 0.3);
  const DataSet seeds = MakeMesh({{5, 0, 0}, {0.25, 0.5, 0}}, {});
  EXPECT_EQ(PlacesOf(FilteredWith("streamlines", once, Stream(Swirl), "seeds", seeds)).at(0),
            Vec3f_64(0.25, 0.5, 0));
}

TEST(Streamlines, AreTheSameOnOneThreadAcrossBlocksPiecesAndRanks) {
  const DataSet mesh = Stream(Swirl, "tetrahedra");
  const plugin::Settings settings{{"count", "6"}};
  const DataSet whole = Filtered("streamlines", settings, mesh);
  ASSERT_EQ(whole.GetNumberOfCells(), 6);
  cont::DataTree blocks;
  blocks.Blocks = {ShareOf(mesh, 1, 2), Filtered("surface", {}, mesh), MakeCube("uniform", Id3(2)),
                   ShareOf(mesh, 0, 2)};
  ExpectAlike(Filtered("streamlines", settings, blocks), whole, 1e-12);
  ExpectAlike(Filtered("streamlines", settings, InPieces(mesh, 3)), whole, 1e-12);
  const std::vector<DataSet> ranks = FilteredOnRanks(3, "streamlines", settings, mesh);
  ExpectAlike(ranks[0], whole, 1e-12);
  EXPECT_EQ(ranks[1].GetNumberOfPoints(), 0);
  const cont::ScopedRuntimeDeviceTracker serial(cont::DeviceAdapterTagSerial{});
  ExpectAlike(Filtered("streamlines", settings, mesh), whole, 0);
}

TEST(Streamlines, SayWhenThereCanBeNone) {
  const DataSet still = Stream([](const Vec3f_64&) { return Vec3f_64(0); });
  EXPECT_THAT(RunBuiltIn("streamlines", {}, still).Report.Notes, ElementsAre(testing::HasSubstr("no lines")));
  EXPECT_EQ(Filtered("streamlines", {}, WithValues(MakeMesh({}, {}), "v", Swirl)).GetNumberOfCells(), 0);
  const DataSet line = WithValues(MakeMesh({{0, 0, 0}, {1, 0, 0}}, {{CELL_SHAPE_LINE, {0, 1}}}), "v", Swirl);
  EXPECT_THAT([&] { Filtered("streamlines", {}, line); },
              Refuses<cont::Error>("a volume or a surface", "glyphs"));
  EXPECT_THAT(
      [&] {
        Filtered("streamlines", {{"count", "1000000000000000"}}, still);
      },
      Refuses<cont::ErrorBadAllocation>("seeds"));
}

}  // namespace vizlet::test::streamlines
