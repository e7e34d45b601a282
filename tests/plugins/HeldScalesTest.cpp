// Scales and ranges that filters take from the data hold through a series.
#include <gmock/gmock.h>

#include "support/BuiltInFilters.h"
#include "support/MeshKinds.h"
#include "support/RunSteps.h"

namespace vizlet::test::held {

using cont::DataSet;

/// A line along x from 0 to `length`, whose vectors point along y and reach `speed` at its end.
DataSet MakeLine(Float64 length, Float64 speed) {
  DataSet line = MakeMesh({{0, 0, 0}, {length, 0, 0}}, {{CELL_SHAPE_LINE, {0, 1}}});
  line.AddPointField("v", std::vector<Vec3f_64>{{0, speed / 2, 0}, {0, speed, 0}});
  return line;
}

/// The results of a line at rest, then of a moving one, of one thrice as long and half as fast, and at rest.
std::vector<DataSet> RunThrough(const std::vector<std::string>& words) {
  const std::vector lines{MakeLine(30, 0), MakeLine(30, 8), MakeLine(90, 4), MakeLine(30, 0)};
  Chain chain(GetBuiltIns(), {pipeline::ParseStep(words)},
              {{0, 1, 2, 3}, [&](std::size_t step) { return cont::DataTree(lines[step]); }});
  const cont::TimeSeries series = chain.RunAllTimes();
  std::vector<DataSet> results;
  for (std::size_t step = 0; step < lines.size(); ++step) results.push_back(series.Read(step).Leaf.value());
  return results;
}

Float64 GetReach(const DataSet& mesh) { return mesh.GetCoordinateSystem().GetBounds().Y.Max; }

Float64 GetFirst(const DataSet& table, const std::string& column) {
  return table.GetField(column).GetData().GetComponents<Float64>().ReadSpan()[0];
}

TEST(HeldScales, GlyphsOfHalfTheSpeedAreHalfAsLong) {
  const std::vector<DataSet> steps = RunThrough({"glyphs", "shape=line"});
  EXPECT_EQ(steps[0].GetNumberOfPoints(), 0);
  EXPECT_GT(GetReach(steps[1]), 0);
  EXPECT_DOUBLE_EQ(GetReach(steps[2]), GetReach(steps[1]) / 2);
}

TEST(HeldScales, TubesOfHalfTheSpeedAreHalfAsThick) {
  const std::vector<DataSet> steps = RunThrough({"tubes", "scale=v", "sides=4"});
  EXPECT_NEAR(GetReach(steps[1]), 0.1, 1e-12);
  EXPECT_NEAR(GetReach(steps[2]), 0.05, 1e-12);
}

TEST(HeldScales, AHistogramKeepsTheBinsOfTheFirstStepWhoseValuesDiffer) {
  const std::vector<DataSet> steps = RunThrough({"histogram", "field=v", "bins=1"});
  EXPECT_EQ(GetFirst(steps[0], "low"), -0.5);
  for (std::size_t step = 1; step < steps.size(); ++step) {
    EXPECT_EQ(GetFirst(steps[step], "low"), 4);
    EXPECT_EQ(GetFirst(steps[step], "high"), 8);
  }
}

TEST(HeldScales, AProbeStaysInTheFirstMiddle) {
  for (const DataSet& table : RunThrough({"probe"})) EXPECT_EQ(GetFirst(table, "x"), 15);
}

}  // namespace vizlet::test::held
