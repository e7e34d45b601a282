#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::statistics {

using cont::DataSet;
using cont::DataTree;
using testing::DoubleEq;
using testing::ElementsAre;

std::vector<Float64> Of(const DataSet& table, const std::string& name) {
  return NumbersOf(table.GetField(name));
}

std::vector<std::string> TextOf(const DataSet& table, const std::string& name) {
  const cont::UnknownArrayHandle texts = table.GetField(name).GetData();
  return {texts.GetStrings().begin(), texts.GetStrings().end()};
}

/// Cells along x, each of length 1, with the field "value".
template <typename T>
DataSet MakeRow(const std::vector<T>& values) {
  const Id points = std::ssize(values) + 1;
  DataSet row(cont::CellSetStructured<1>(points), {"points", UniformGrid{{points, 1, 1}}});
  row.AddCellField("value", values);
  return row;
}

DataSet OverTime(const std::string& filter, const plugin::Settings& settings,
                 const std::vector<DataSet>& steps) {
  const cont::TimeSeries series{{0, 1, 4}, [&](std::size_t step) { return DataTree(steps[step]); }};
  return pipeline::RunFilterOverTime(GetBuiltIns(), *GetBuiltIns().GetFilter(filter), settings, series)
      .Output.Leaf.value();
}

TEST(Statistics, FindsTheHottestCellOfAllBlocksAndLeavesOutGhostsAndNaNs) {
  DataSet haunted = MakeRow<Float64>({99, 4, Nan64(), 9, 4, 9});
  haunted.AddCellField(cont::GhostFieldName, std::vector<UInt8>{1, 0, 0, 0, 0, 0});
  DataTree tree;
  tree.Blocks = {MakeRow<Int16>({4, -1, 6}), haunted};
  const DataSet table = Filtered("statistics", {}, tree);
  EXPECT_THAT(TextOf(table, "on"), ElementsAre("cells"));
  for (const auto& [name, value] : std::map<std::string, Float64>{{"count", 7},
                                                                  {"not-finite", 1},
                                                                  {"min", -1},
                                                                  {"max", 9},
                                                                  {"mean", 5},
                                                                  {"sum", 35},
                                                                  {"deviation", Sqrt(72.0 / 7)},
                                                                  {"min-block", 0},
                                                                  {"min-index", 1},
                                                                  {"max-block", 1},
                                                                  {"max-index", 3}})
    EXPECT_THAT(Of(table, name), ElementsAre(DoubleEq(value))) << name;
  EXPECT_THAT(Of(table, "max-position"), ElementsAre(3.5, 0, 0));
}

TEST(Statistics, KeepsTheDeviationOfManyValuesFarFromZero) {
  std::vector<Float64> values(10001);
  for (Float64 next = 1e12; Float64 & value : values) value = next++;
  const DataSet table = Filtered("statistics", {}, MakeRow(values));
  EXPECT_THAT(Of(table, "mean"), ElementsAre(1e12 + 5000));
  EXPECT_NEAR(Of(table, "deviation").at(0), Sqrt((10001.0 * 10001 - 1) / 12), 1e-9);
}

TEST(Statistics, GivesTheExtremesOfWideIntegersExactly) {
  constexpr Int64 big = Int64{1} << 60;
  DataSet row = MakeRow<Int64>({big + 1, big + 3, -big - 1, -big - 2});
  row.AddCellField("unsigned", std::vector<UInt64>{~UInt64{1}, 5, ~UInt64{0}, 7});
  const DataSet table = Filtered("statistics", {}, row);
  EXPECT_THAT(TextOf(table, "min-exact"), ElementsAre(std::to_string(-big - 2), "5"));
  EXPECT_THAT(TextOf(table, "max-exact"), ElementsAre(std::to_string(big + 3), "18446744073709551615"));
  EXPECT_THAT(Of(table, "max-index"), ElementsAre(1, 2));
}

TEST(Statistics, HasARowForEachComponentAndTheMagnitudeOfAColumn) {
  DataSet rows;
  rows.AddField("flow", cont::Field::Association::WholeDataSet,
                cont::make_ArrayHandle<Vec2f_32>({{3, 4}, {-5, 12}}));
  const DataSet table = Filtered("statistics", {{"field", "flow"}}, rows);
  EXPECT_THAT(TextOf(table, "component"), ElementsAre("0", "1", "magnitude"));
  EXPECT_THAT(Of(table, "mean"), ElementsAre(-1, 8, 9));
  const auto count = [&](const std::string& component) {
    return Of(Filtered("histogram", {{"component", component}, {"bins", "3"}, {"range", "-5,10"}}, rows),
              "count");
  };
  EXPECT_THAT(count("x"), ElementsAre(1, 1, 0));
  EXPECT_THAT(count(""), ElementsAre(0, 0, 1));
  EXPECT_THAT([&] { count("2"); }, Refuses<cont::ErrorUsage>("0 to 1"));
}

TEST(Histogram, PutsAValueOnAnEdgeInTheBinAboveAndClosesTheLast) {
  std::vector<Float32> values(40000);
  for (int next = 0; Float32 & value : values) value = static_cast<Float32>(next++ % 5);
  values[0] = Nan32();
  const pipeline::StepResult result = RunBuiltIn("histogram", {{"bins", "4"}}, MakeRow(values));
  EXPECT_THAT(Of(*result.Output.Leaf, "low"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(Of(*result.Output.Leaf, "high"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(Of(*result.Output.Leaf, "count"), ElementsAre(7999, 8000, 8000, 16000));
  EXPECT_THAT(result.Report.Notes, ElementsAre(testing::StartsWith("1 of the values")));
  EXPECT_THAT(Of(Filtered("histogram", {{"bins", "3"}}, MakeRow<Int8>({7, 7})), "count"),
              ElementsAre(0, 2, 0));
  EXPECT_THAT(
      [&] {
        Filtered("histogram", {{"range", "1,1"}}, MakeRow(values));
      },
      Refuses<cont::ErrorUsage>("range"));
}

TEST(StatisticsOverTime, HasARowForEachStep) {
  std::vector steps{MakeRow<Float64>({1, 3}), MakeRow<Float64>({5}), MakeRow<Float64>({0, 6})};
  const DataSet table = OverTime("statistics-over-time", {}, steps);
  EXPECT_THAT(Of(table, "time"), ElementsAre(0, 1, 4));
  EXPECT_THAT(Of(table, "value_min"), ElementsAre(1, 5, 0));
  EXPECT_THAT(Of(table, "value_max"), ElementsAre(3, 5, 6));
  EXPECT_THAT(Of(table, "value_mean"), ElementsAre(2, 5, 3));
  EXPECT_THAT(Of(table, "value_deviation"), ElementsAre(1, 0, 3));
  EXPECT_THAT([&] { OverTime("time-average", {}, steps); }, Refuses<cont::Error>("step 1", "resample"));
  for (DataSet& step : steps) step = Filtered("integrate", {}, step);
  EXPECT_THAT(Of(OverTime("statistics-over-time", {}, steps), "value"), ElementsAre(4, 5, 6));
}

TEST(TimeAverage, WeighsStepsAlikeOrByTheirTimes) {
  const std::vector steps{MakeRow<Float32>({0, 2}), MakeRow<Float32>({3, Nan32()}),
                          MakeRow<Float32>({12, 4})};
  const DataSet alike = OverTime("time-average", {{"weights", "steps"}}, steps);
  EXPECT_THAT(Of(alike, "value_mean"), ElementsAre(5, 3));
  EXPECT_THAT(Of(alike, "value_min"), ElementsAre(0, 2));
  EXPECT_THAT(Of(alike, "value_max"), ElementsAre(12, 4));
  EXPECT_THAT(Of(alike, "value_deviation"), ElementsAre(Sqrt(26.0F), 1));
  EXPECT_EQ(alike.GetCellField("value_mean").GetComponentType(), cont::ScalarType::Float32);
  // The first cell's value is 3 t.
  EXPECT_EQ(Of(OverTime("time-average", {{"weights", "time"}}, steps), "value_mean").at(0), 6);
}

}  // namespace vizlet::test::statistics
