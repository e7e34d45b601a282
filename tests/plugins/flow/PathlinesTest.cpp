#include "support/Cubes.h"
#include "support/RunSteps.h"
#include "support/Sampling.h"

namespace vizlet::test::pathlines {

using cont::DataSet;
using testing::ElementsAre;
using Flow = std::function<Vec3f_64(const Vec3f_64& at, Float64 time)>;

/// The path from one seed, through a flow that is stored at the times 0, 1 and 3.
DataSet Follow(const Flow& flow, const std::string& seed, plugin::Settings settings = {},
               const DataSet& mesh = MakeCube("uniform", {5, 6, 4})) {
  const std::vector<Float64> times{0, 1, 3};
  const auto read = [&](std::size_t step) -> cont::DataTree {
    return WithValues(mesh, "v", [&](const Vec3f_64& at) { return flow(at, times[step]); });
  };
  settings.insert({{"field", "v"}, {"center", seed}, {"radius", "0"}});
  return Chain(GetBuiltIns(), {{"pathlines", settings}}, {times, read}).Run().Leaf.value();
}

Vec3f_64 Starting(const Vec3f_64&, Float64 time) { return {0.2 * time, 0, 0}; }

TEST(Pathlines, FollowAVortexThatSpinsUpFromRest) {
  for (const std::string kind : {"uniform", "tetrahedra", "wedges"}) {
    const DataSet path =
        Follow([](const Vec3f_64& at, Float64 time) { return Vec3f_64(-at[1], at[0], 0.0) * time; },
               "0.5,0,0.1", {{"tolerance", "1e-8"}}, MakeCube(kind, {5, 6, 4}));
    EXPECT_LT(Magnitude(PlacesOf(path).back() - Vec3f_64(Cos(4.5) / 2, Sin(4.5) / 2, 0.1)), 1e-6) << kind;
    EXPECT_EQ(NumbersOf(path.GetField("time")).back(), 3);
    EXPECT_THAT(NumbersOf(path.GetField("forward-end")), ElementsAre(4));
  }
}

TEST(Pathlines, StartAndStopBetweenStepsWithTheFieldsOfEachTime) {
  const DataSet path = Follow(Starting, "-0.5,0,0", {{"delay", "1.5"}, {"time", "1"}});
  EXPECT_NEAR(PlacesOf(path).back()[0], -0.5 + 0.1 * (2.5 * 2.5 - 1.5 * 1.5), 1e-12);
  const std::vector<Float64> times = NumbersOf(path.GetField("time"));
  const std::vector<Float64> velocities = NumbersOf(path.GetField("v"));
  EXPECT_EQ(times.front(), 1.5);
  EXPECT_EQ(NumbersOf(path.GetField("integration-time")).back(), 1);
  for (std::size_t point = 0; point < times.size(); ++point)
    EXPECT_NEAR(velocities[3 * point], 0.2 * times[point], 1e-12);
  EXPECT_THROW(Follow(Starting, "0,0,0", {{"delay", "3"}}), cont::ErrorUsage);
}

TEST(Pathlines, EndOnTheBoundaryAtTheRightTime) {
  const DataSet path = Follow(Starting, "0.6,0,0");
  EXPECT_NEAR(PlacesOf(path).back()[0], 1, 1e-5);
  EXPECT_NEAR(NumbersOf(path.GetField("time")).back(), 2, 1e-4);
  EXPECT_THAT(NumbersOf(path.GetField("forward-end")), ElementsAre(1));
}

TEST(Pathlines, DoNotJumpAThinGap) {
  const DataSet cube = MakeCube("uniform", Id3(3));
  const DataSet both =
      cont::Append(std::vector{cube, Filtered("transform", {{"translate", "2.001,0,0"}}, cube)});
  EXPECT_NEAR(PlacesOf(Follow(Starting, "0.6,0.1,0.2", {}, both)).back()[0], 1, 1e-5);
}

TEST(Pathlines, AverageACellFieldAcrossTheSeamOfTwoBlocksAtEveryStep) {
  const auto read = [](std::size_t step) {
    cont::DataTree blocks;
    for (const Float64 x : {-1, 0}) {
      DataSet cell =
          MakeMesh({{x, 0, 0}, {x + 1, 0, 0}, {x + 1, 1, 0}, {x, 1, 0}}, {{CELL_SHAPE_QUAD, {0, 1, 2, 3}}});
      cell.AddCellField("v", std::vector<Vec3f_64>{{(0.3 + 0.2 * x) * (step == 0 ? 1 : 2), 0, 0}});
      blocks.Blocks.emplace_back(cell);
    }
    return blocks;
  };
  const plugin::Settings settings{{"field", "v"}, {"center", "-0.5,0.5,0"}, {"radius", "0"}};
  const DataSet path = Chain(GetBuiltIns(), {{"pathlines", settings}}, {{0, 1}, read}).Run().Leaf.value();
  // Left of the seam, the velocity is (0.2 + 0.1 x) (1 + t).
  EXPECT_NEAR(PlacesOf(path).back()[0], 1.5 * Exp(0.15) - 2, 1e-4);
}

TEST(Streamlines, TakeACountOfSeedsEvenlyFromAGradedSlice) {
  const DataSet flow = WithValues(MakeCube("uniform", Id3(3)), "v", [](auto) { return Vec3f_64(0, 0, 1); });
  // Nine tenths of the cells lie in a tenth of the area.
  std::vector<Vec3f_64> points;
  std::vector<CellOf> cells;
  for (Id i = 0; i <= 20; ++i) {
    const Float64 x = i <= 18 ? -1 + static_cast<Float64>(i) / 90 : i == 19 ? 0 : 1;
    points.insert(points.end(), {{x, -1, 0}, {x, 1, 0}});
    if (i > 0) cells.push_back({CELL_SHAPE_QUAD, {2 * i - 2, 2 * i, 2 * i + 1, 2 * i - 1}});
  }
  const auto trace = [&](const std::string& count) {
    return FilteredWith("streamlines",
                        {{"field", "v"}, {"count", count}, {"steps", "1"}, {"direction", "forward"}}, flow,
                        "seeds", MakeMesh(points, cells));
  };
  EXPECT_EQ(trace("0").GetNumberOfCells(), 42);
  const DataSet lines = trace("100");
  EXPECT_EQ(lines.GetNumberOfCells(), 100);
  std::array<int, 4> quarters{};
  for (const Vec3f_64& at : PlacesOf(lines))
    quarters[(at[0] > 0 ? 1 : 0) + (at[1] > 0 ? 2 : 0)] += at[2] == 0 ? 1 : 0;
  EXPECT_THAT(quarters, testing::Each(testing::AllOf(testing::Ge(21), testing::Le(29))));
}

}  // namespace vizlet::test::pathlines
