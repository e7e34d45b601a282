// Statistics and averages of series whose numbering, fields and spacing change, and of meshes with boundary
// faces.

#include "support/BuiltInFilters.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"
#include "support/RunSteps.h"

namespace vizlet::test::series {

using cont::DataSet;
using Numbers = std::vector<Float64>;
using testing::ElementsAre;
using testing::IsNan;

cont::TimeSeries MakeSeries(const Numbers& times, const std::vector<DataSet>& steps) {
  return {times, [steps](std::size_t step) { return cont::DataTree(steps[step]); }};
}

Numbers Reduce(const cont::TimeSeries& input, const std::vector<pipeline::Step>& steps,
               const std::string& name) {
  return NumbersOf(Chain(GetBuiltIns(), steps, input).Run().Leaf.value().GetField(name));
}

/// Two lines over three points along x, with the point field "T" and the cell field "c".
DataSet MakeLines(const Numbers& places, const Ids& first, const Ids& second, const Numbers& onPoints,
                  const Numbers& onCells) {
  DataSet mesh = MakeMesh({{places[0], 0, 0}, {places[1], 0, 0}, {places[2], 0, 0}},
                          {{CELL_SHAPE_LINE, first}, {CELL_SHAPE_LINE, second}});
  mesh.AddPointField("T", onPoints);
  mesh.AddCellField("c", onCells);
  return mesh;
}

DataSet WithIds(DataSet mesh, cont::Field::Association place, const Ids& ids) {
  cont::Field field = cont::make_Field("number", place, ids, CopyFlag::On);
  field.SetRole(cont::FieldRole::GlobalIds);
  mesh.AddField(field);
  return mesh;
}

DataSet MakeLevel(Float64 value) {
  return MakeLines({0, 1, 2}, {0, 1}, {1, 2}, Numbers(3, value), Numbers(2, value));
}

TEST(TimeAverage, FollowsTheIdsOfPointsOrOfCellsOnAMeshThatMoves) {
  using enum cont::Field::Association;
  const DataSet before = MakeLines({0, 1, 2}, {0, 1}, {1, 2}, {10, 20, 30}, {1, 2});
  const DataSet after = MakeLines({7, 5, 6}, {2, 0}, {1, 2}, {32, 12, 22}, {4, 3});
  for (const cont::TimeSeries& input :
       {MakeSeries({0, 1}, {WithIds(before, Points, {5, 6, 7}), WithIds(after, Points, {7, 5, 6})}),
        MakeSeries({0, 1}, {WithIds(before, Cells, {8, 9}), WithIds(after, Cells, {9, 8})})}) {
    EXPECT_THAT(Reduce(input, {{"time-average"}}, "T_mean"), ElementsAre(11, 21, 31));
    EXPECT_THAT(Reduce(input, {{"time-average"}}, "c_mean"), ElementsAre(2, 3));
  }
  for (const cont::TimeSeries& input :
       {MakeSeries({0, 1}, {before, after}),
        MakeSeries({0, 1}, {WithIds(before, Points, {5, 6, 7}), WithIds(before, Points, {5, 6, 8})})})
    EXPECT_THAT([&] { Reduce(input, {{"time-average"}}, "T_mean"); },
                Refuses<cont::Error>("step 1 has another mesh"));
}

TEST(TimeAverage, FollowsThePlacesOfPointsThatAreOnlyRenumbered) {
  const cont::TimeSeries input =
      MakeSeries({0, 1}, {MakeLines({0, 1, 2}, {0, 1}, {1, 2}, {10, 20, 30}, {1, 2}),
                          MakeLines({2, 1, 0}, {0, 1}, {1, 2}, {32, 22, 12}, {4, 3})});
  EXPECT_THAT(Reduce(input, {{"time-average"}}, "T_mean"), ElementsAre(11, 21, 31));
  EXPECT_THAT(Reduce(input, {{"time-average"}}, "c_mean"), ElementsAre(2, 3));
}

TEST(TimeAverage, WeighsUnevenStepsByTimeAndEvenOnesAlike) {
  const std::vector steps{MakeLevel(0), MakeLevel(3), MakeLevel(12)};
  EXPECT_THAT(Reduce(MakeSeries({0, 1, 4}, steps), {{"time-average"}}, "c_mean"), ElementsAre(6, 6));
  EXPECT_THAT(Reduce(MakeSeries({0.1, 0.2, 0.3}, steps), {{"time-average"}}, "c_mean"), ElementsAre(5, 5));
}

TEST(TimeAverage, LeavesOutTheStepsInWhichACellIsBlanked) {
  DataSet blanked = MakeLevel(100);
  blanked.AddCellField(cont::GhostFieldName, std::vector<UInt8>{32, 0});
  EXPECT_THAT(Reduce(MakeSeries({0, 1}, {MakeLevel(2), blanked}), {{"time-average"}}, "c_mean"),
              ElementsAre(2, 51));
}

TEST(ADefaultLevel, IsSettledByTheFirstStepInWhichItsFieldVaries) {
  std::vector steps{MakeLevel(0), MakeLevel(0), MakeLevel(0), MakeLevel(0)};
  steps[0].RemoveField("T");
  steps[2].AddPointField("T", Numbers{0, 1, 2});
  steps[3].AddPointField("T", Numbers{0, 4, 8});
  Chain chain(GetBuiltIns(), {{"contour", {{"field", "T"}}}}, MakeSeries({0, 1, 2, 3}, steps));
  const cont::TimeSeries all = chain.RunAllTimes();
  all.Read(0);
  all.Read(1);
  for (const std::size_t step : {2U, 3U})
    EXPECT_THAT(NumbersOf(all.Read(step).Leaf->GetField("T")), ElementsAre(1));
}

TEST(ALateField, KeepsNoOtherFromKeepFields) {
  std::vector steps{MakeLevel(0), MakeLevel(1)};
  steps[0].RemoveField("c");
  Chain chain(GetBuiltIns(), {{"keep-fields", {{"fields", "c"}}}}, MakeSeries({0, 1}, steps));
  EXPECT_EQ(chain.RunAllTimes().Read(0).Leaf->GetNumberOfFields(), 0);
}

TEST(ALateField, IsUsedInTheStepsThatHaveIt) {
  std::vector steps{MakeLevel(0), MakeLevel(1), MakeLevel(2), MakeLevel(4), MakeLevel(8)};
  for (const std::size_t step : {0U, 4U}) steps[step].RemoveField("c");
  const cont::TimeSeries input = MakeSeries({0, 1, 2, 4, 8}, steps);
  EXPECT_THAT(Reduce(input, {{"time-average"}}, "c_mean"), ElementsAre(2.5, 2.5));
  EXPECT_THAT(Reduce(input, {{"time-average", {{"field", "c"}}}}, "c_mean"), ElementsAre(2.5, 2.5));
  EXPECT_THAT(Reduce(input, {{"statistics-over-time", {{"field", "c"}}}}, "c_max"),
              ElementsAre(IsNan(), 1, 2, 4, IsNan()));
  const std::vector<pipeline::Step> doubled{{"calculator", {{"expression", "2*c"}}},
                                            {"statistics-over-time"}};
  EXPECT_THAT(Reduce(input, doubled, "result_max"), ElementsAre(IsNan(), 2, 4, 8, IsNan()));
  EXPECT_THAT(Reduce(input, doubled, "T_max"), ElementsAre(0, 1, 2, 4, 8));

  Chain chain(GetBuiltIns(), {{"threshold", {{"field", "c"}, {"min", "5"}}}}, input);
  EXPECT_EQ(chain.RunAllTimes().Read(0).GetNumberOfCells(), 0);
  EXPECT_THAT(([&] {
                Reduce(input, {{"statistics-over-time", {{"field", "d"}}}}, "");
              }),
              Refuses<cont::ErrorUsage>("no field \"d\""));
  EXPECT_THAT(([&] {
                Reduce(input, {{"calculator", {{"expression", "d"}}}, {"time-average"}}, "");
              }),
              Refuses<cont::ErrorUsage>("no field \"d\""));
}

TEST(Statistics, LeaveOutBoundaryFacesButNotFreeShells) {
  const std::vector<Vec3f_64> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}};
  DataSet mixed = MakeMesh(
      points,
      {{CELL_SHAPE_TETRA, {0, 1, 2, 3}}, {CELL_SHAPE_TRIANGLE, {0, 1, 2}}, {CELL_SHAPE_TRIANGLE, {1, 4, 2}}});
  mixed.AddCellField("rho", Numbers{5, 0, 7});
  DataSet patch = MakeMesh({points[0], points[1], points[3]}, {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}});
  patch.AddCellField("rho", Numbers{0});
  patch.AddCellField("shear", Numbers{3});
  mixed.AddPointField("T", Numbers(5, 2));
  patch.AddPointField("T", Numbers(3, 0));
  cont::DataTree tree;
  tree.Blocks = {mixed, patch};
  EXPECT_THAT(NumbersOf(Filtered("statistics", {}, tree).GetField("mean")), ElementsAre(6, 2, 3));
  EXPECT_THAT(NumbersOf(Filtered("histogram", {{"field", "rho"}, {"bins", "2"}}, tree).GetField("count")),
              ElementsAre(1, 1));
  EXPECT_THAT(NumbersOf(Filtered("histogram", {{"field", "shear"}, {"bins", "1"}}, tree).GetField("count")),
              ElementsAre(1));
}

TEST(Statistics, LeaveOutThePointsThatOnlyHiddenCellsUse) {
  DataSet mesh = MakeLines({0, 1, 2}, {0, 1}, {1, 2}, {1, 3, 1000}, {0, 0});
  mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 32});
  EXPECT_THAT(NumbersOf(Filtered("statistics", {{"field", "T"}}, mesh).GetField("mean")), ElementsAre(2));
}

}  // namespace vizlet::test::series
