#include "support/BuiltInFilters.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"
#include "support/RunSteps.h"

namespace vizlet::test::selecting {

using cont::DataSet;
using testing::ElementsAre;
using Numbers = std::vector<Float64>;

/// Four cells along each axis, from -1 to 1.
DataSet MakeBlock() { return trials::MakeGrid({5, 5, 5}); }

Float64 MeasureSelected(const plugin::Settings& settings, const cont::DataTree& input) {
  return NumbersOf(Filtered("integrate", {}, RunBuiltIn("select", settings, input).Output).GetField("size"))
      .at(0);
}

TEST(Select, TakesTheCellOrPointThatIsNearestToEachPlace) {
  const DataSet cells = Filtered("select", {{"near", "0.1,0.1,0.1,0.6,0.1,7,0.2,0.2,0.2"}}, MakeBlock());
  EXPECT_EQ(cells.GetNumberOfCells(), 2);
  EXPECT_EQ(cells.GetCoordinateSystem().GetBounds(), Bounds(0, 1, 0, 0.5, 0, 1));
  const DataSet point = Filtered("select", {{"take", "points"}, {"near", "0.4,-0.1,9"}}, MakeBlock());
  EXPECT_EQ(point.GetCoordinateSystem().GetBounds(), Bounds(0.5, 0.5, 0, 0, 1, 1));
}

TEST(Select, TakesWhatLiesWhollyInASlantedRegion) {
  // It widens with z, as what a camera sees does.
  const std::string region =
      "-0.1,-2,-1.1, 0.1,-2,-1.1, 0.1,2,-1.1, -0.1,2,-1.1, -1.2,-2,1.1, 1.2,-2,1.1, 1.2,2,1.1, -1.2,2,1.1";
  plugin::Settings settings{{"region", region}};
  std::erase(settings["region"], ' ');
  EXPECT_EQ(Filtered("select", settings, MakeBlock()).GetNumberOfCells(), 4 * (2 + 2));
  settings["take"] = "points";
  EXPECT_EQ(Filtered("select", settings, MakeBlock()).GetNumberOfPoints(), 5 * (1 + 1 + 3 + 3 + 5));
  settings["take"] = "faces";
  EXPECT_NEAR(MeasureSelected(settings, MakeBlock()), 4, 1e-12) << "only the top";
  settings["where"] = "x>0";
  EXPECT_NEAR(MeasureSelected(settings, MakeBlock()), 2, 1e-12);
  settings["invert"] = "true";
  EXPECT_NEAR(MeasureSelected(settings, MakeBlock()), 22, 1e-12);
}

TEST(Select, AFaceEndsWhereTheSurfaceBendsByMoreThanTheAngle) {
  // A strip that bends by 20 degrees and then by 50, whose last square is wound the other way.
  std::vector<Vec3f_64> points{{0, 0, 0}, {0, 1, 0}};
  for (const Float64 degrees : {0, 20, 70}) {
    const Vec3f_64 step(Cos(degrees * Pi() / 180), 0, Sin(degrees * Pi() / 180));
    points.insert(points.end(), {points[points.size() - 2] + step, points.back() + step});
  }
  const DataSet strip = MakeMesh(
      points,
      {{CELL_SHAPE_QUAD, {0, 2, 3, 1}}, {CELL_SHAPE_QUAD, {2, 4, 5, 3}}, {CELL_SHAPE_QUAD, {4, 5, 7, 6}}});
  for (const auto& [angle, area] : {std::pair("10", 1), {"30", 2}, {"60", 3}})
    EXPECT_NEAR(MeasureSelected({{"take", "faces"}, {"near", "0.5,0.5,0"}, {"angle", angle}}, strip), area,
                1e-6);
}

TEST(Select, ChoosesOnlyAmongTheGivenBlocks) {
  cont::DataTree blocks;
  blocks.Blocks = {MakeBlock(), Filtered("transform", {{"translate", "5,0,0"}}, MakeBlock())};
  const cont::DataTree found =
      RunBuiltIn("select", {{"near", "0,0.1,0.1"}, {"only-blocks", "1"}}, blocks).Output;
  EXPECT_EQ(found.GetBounds(), Bounds(4, 4.5, 0, 0.5, 0, 0.5));
  EXPECT_NEAR(MeasureSelected({{"near", "0,0.1,0.1"}, {"only-blocks", "1"}, {"invert", "true"}}, blocks),
              16 - 0.125, 1e-12);
  EXPECT_THROW(RunBuiltIn("select", {{"only-blocks", "2"}}, blocks), cont::ErrorUsage);
}

TEST(Select, RefusesBrokenListsAndVectors) {
  for (const plugin::Settings& settings :
       std::vector<plugin::Settings>{{{"near", "1,2"}}, {{"region", "1,2,3"}}, {{"where", "coords"}}})
    EXPECT_THROW(RunBuiltIn("select", settings, MakeBlock()), cont::ErrorUsage);
}

/// Lines through places along x, with `values` as the point field "T".
DataSet MakeRod(const Numbers& places, const Numbers& values) {
  std::vector<Vec3f_64> points(places.size());
  std::ranges::transform(places, points.begin(), [](Float64 x) { return Vec3f_64(x, 0, 0); });
  std::vector<CellOf> lines(places.size() - 1);
  for (Id i = 0; i < std::ssize(lines); ++i) lines.data()[i] = {CELL_SHAPE_LINE, {i, i + 1}};
  DataSet rod = MakeMesh(points, lines);
  rod.AddPointField("T", values);
  return rod;
}

Numbers Follow(const std::vector<DataSet>& steps, const plugin::Settings& settings,
               const std::string& column) {
  const cont::TimeSeries input{{0, 2}, [steps](std::size_t step) { return cont::DataTree(steps[step]); }};
  return NumbersOf(Chain(GetBuiltIns(), {{"history", settings}}, input).Run().Leaf.value().GetField(column));
}

TEST(History, FollowsAPointOrACellThatMoves) {
  const std::vector steps{MakeRod({0, 1, 2}, {1, 2, 3}), MakeRod({1, 2, 3}, {4, 5, 6})};
  EXPECT_THAT(Follow(steps, {{"point", "1,0,0"}}, "T"), ElementsAre(2, 5));
  EXPECT_THAT(Follow(steps, {{"point", "1,0,0"}, {"time", "2"}}, "T"), ElementsAre(1, 4));
  EXPECT_THAT(Follow(steps, {{"point", "1.2,0,0"}, {"on", "cells"}}, "x"), ElementsAre(1.5, 2.5));
}

TEST(History, GivesAPointTheMeanOfItsCellsIfOnlyTheyHaveValues) {
  std::vector steps(2, MakeRod({0, 1, 2}, {0, 0, 0}));
  for (Float64 gain = 1; DataSet & step : steps) {
    step.RemoveField("T");
    step.AddCellField("p", Numbers{gain, 3 * gain});
    ++gain;
  }
  EXPECT_THAT(Follow(steps, {{"point", "1,0,0"}}, "p"), ElementsAre(2, 4));
}

TEST(History, StaysAtItsPlaceOnAnotherMeshUnlessGlobalIdsTellMore) {
  std::vector steps{MakeRod({0, 1, 2}, {1, 2, 3}), MakeRod({0, 0.5, 1, 2}, {4, 5, 6, 7})};
  EXPECT_THAT(Follow(steps, {{"point", "1,0,0"}}, "T"), ElementsAre(2, 6));
  for (DataSet& step : steps) {
    cont::Field ids =
        cont::make_Field("number", cont::Field::Association::Points,
                         step.GetNumberOfPoints() == 3 ? Ids{7, 8, 9} : Ids{1, 7, 9, 8}, CopyFlag::On);
    ids.SetRole(cont::FieldRole::GlobalIds);
    step.AddField(ids);
  }
  EXPECT_THAT(Follow(steps, {{"point", "1,0,0"}}, "T"), ElementsAre(2, 7));
}

TEST(History, AnIdChoosesOnlyAmongPointsAtThePlace) {
  const std::vector steps(2, MakeRod({0, 1, 1, 2}, {1, 2, 3, 4}));
  EXPECT_THAT(Follow(steps, {{"point", "1,0,0"}, {"id", "2"}}, "T"), ElementsAre(3, 3));
  EXPECT_THAT(Follow(steps, {{"point", "1,0,0"}, {"id", "3"}}, "T"), ElementsAre(2, 2));
}

}  // namespace vizlet::test::selecting
