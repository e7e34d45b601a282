#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Shell.h"

namespace vizlet::test::contour_fields {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Float64 Infinity = std::numeric_limits<Float64>::infinity();

/// Runs on a grid and on explicit cells, which take different ways. The cube has 4 x 4 x 4 cells.
class ContourFields : public testing::TestWithParam<const char*> {
protected:
  /// "f" rises from 0 to 40 along x, by 10 in each cell.
  cont::DataSet Cube =
      WithField(MakeCube(GetParam(), Id3(5)), "f", [](const Vec3f_64& point) { return 20 * (point[0] + 1); });

  cont::DataSet At(const std::string& values, const std::string& field = "f") const {
    return Filtered("contour", {{"field", field}, {"values", values}}, Cube);
  }

  void Set(const Id3& point, Float64 value) {
    const auto values = Cube.GetField("f").GetData().GetComponents<Float64>();
    values.WritePortal().Set(exec::FlatIndex(point, Id3(5)), value);
    Cube.AddPointField("f", values);
  }
};
INSTANTIATE_TEST_SUITE_P(On, ContourFields, testing::Values("uniform", "hexahedra"),
                         [](const auto& run) { return run.param; });

TEST_P(ContourFields, EveryNumericTypeIsContouredAndKept) {
  const cont::UnknownArrayHandle values = Cube.GetField("f").GetData();
  for (int type = 0; type <= static_cast<int>(cont::ScalarType::Float64); ++type) {
    Cube.AddPointField("f", values.ConvertTo(static_cast<cont::ScalarType>(type)));
    const cont::DataSet plane = At("12.5");
    EXPECT_EQ(plane.GetCoordinateSystem().GetBounds(), Bounds(-0.375, -0.375, -1, 1, -1, 1)) << type;
    EXPECT_EQ(plane.GetField("f").GetComponentType(), static_cast<cont::ScalarType>(type));
    EXPECT_EQ(At("1e30").GetNumberOfCells() + At("-1e30").GetNumberOfCells(), 0) << type;
  }
  Cube.AddPointField("f", values.ConvertTo(cont::ScalarType::Bit));
  EXPECT_EQ(At("0.5").GetCoordinateSystem().GetBounds().X, Range(-0.75, -0.75));
}

TEST_P(ContourFields, SeveralValuesGiveASurfaceEach) {
  const cont::DataSet planes = At("35,5,35");
  EXPECT_DOUBLE_EQ(Shell(planes).Area, 8);
  const auto points = ValuesOf(planes.GetCoordinateSystem().GetPoints());
  const auto levels = ValuesOf(planes.GetField("f").GetData().GetComponents<Float64>());
  ASSERT_EQ(points.size(), 50);
  for (std::size_t i = 0; i < points.size(); ++i) EXPECT_EQ(levels[i], 20 * (points[i][0] + 1));
}

TEST_P(ContourFields, BothEndsOfTheRangeHaveAContour) {
  EXPECT_EQ(At("0").GetCoordinateSystem().GetBounds(), Bounds(-1, -1, -1, 1, -1, 1));
  EXPECT_EQ(At("40").GetCoordinateSystem().GetBounds(), Bounds(1, 1, -1, 1, -1, 1));
  EXPECT_DOUBLE_EQ(Shell(At("0,20,40")).Area, 12);
}

TEST_P(ContourFields, AValueOutsideTheRangeGivesNothingAndSaysTheRange) {
  const pipeline::StepResult result = RunBuiltIn("contour", {{"values", "41"}, {"normals", "true"}}, Cube);
  EXPECT_EQ(result.Output.GetNumberOfPoints(), 0);
  EXPECT_THAT(result.Report.Notes, ElementsAre(R"(there is no contour at 41: the range of "f" is 0 to 40)"));
  EXPECT_EQ(Filtered("contour", {}, result.Output).GetNumberOfCells(), 0)
      << "an empty result is a valid input";
}

TEST_P(ContourFields, TheDefaultIsTheMiddleOfTheOnlyField) {
  EXPECT_EQ(Filtered("contour", {}, Cube).GetCoordinateSystem().GetBounds().X, Range(0, 0));
}

TEST_P(ContourFields, CellsWithANanAreLeftOut) {
  Set({1, 2, 2}, std::numeric_limits<Float64>::quiet_NaN());
  Set({3, 1, 1}, std::numeric_limits<Float64>::quiet_NaN());
  const cont::DataSet holed = At("15");
  EXPECT_DOUBLE_EQ(Shell(holed).Area, 4 - 4 * 0.25);
  EXPECT_EQ(holed.GetNumberOfPoints(), 24);
}

TEST_P(ContourFields, AnInfinityGivesFinitePoints) {
  Set({1, 2, 2}, -Infinity);
  Set({2, 2, 2}, Infinity);
  Set({1, 0, 0}, -Infinity);
  Set({2, 4, 4}, Infinity);
  const cont::DataSet plane = At("15");
  EXPECT_EQ(plane.GetNumberOfPoints(), 25);
  for (const Vec3f_64& point : ValuesOf(plane.GetCoordinateSystem().GetPoints()))
    EXPECT_TRUE(Range(-0.5, 0).Contains(point[0])) << point;
}

TEST_P(ContourFields, GhostCellsAreLeftOut) {
  std::vector<UInt8> ghosts(64);
  ghosts[1] = 1;
  ghosts[5] = 32;
  ghosts[9] = 16;  // Only marked as exterior.
  Cube.AddCellField(cont::GhostFieldName, ghosts);
  EXPECT_DOUBLE_EQ(Shell(At("15")).Area, 4 - 2 * 0.25);
}

TEST_P(ContourFields, ACellFieldIsAveragedOntoThePoints) {
  std::vector<Int32> columns(64);
  for (std::size_t cell = 0; cell < columns.size(); ++cell) columns[cell] = static_cast<Int32>(cell % 4);
  Cube.AddCellField("column", columns);
  const cont::DataSet plane = At("1", "column");
  EXPECT_EQ(plane.GetCoordinateSystem().GetBounds(), Bounds(-0.25, -0.25, -1, 1, -1, 1));
  EXPECT_THAT(ValuesOf(plane.GetCellField("column").GetData().GetComponents<Int32>()), Each(1));
}

TEST_P(ContourFields, LabelsTakeTheNearerEndAndLargeIntegersStayExact) {
  constexpr Int64 large = (Int64{1} << 60) + 1;
  std::vector<Int64> counts;
  std::vector<std::string> names;
  for (Id point = 0; point < 125; ++point) {
    counts.push_back(large + 10 * (point % 5));
    names.push_back(std::to_string(point % 5));
  }
  Cube.AddPointField("count", counts);
  Cube.AddPointField("NodeId", counts);
  Cube.AddPointField("name", cont::UnknownArrayHandle(names));
  Cube.AddField("time", cont::Field::Association::WholeDataSet, cont::make_ArrayHandle({2.5}));
  const cont::DataSet plane = At("17");
  EXPECT_THAT(ValuesOf(plane.GetField("count").GetData().GetComponents<Int64>()), Each(large + 17));
  EXPECT_THAT(ValuesOf(plane.GetField("NodeId").GetData().GetComponents<Int64>()), Each(large + 20));
  EXPECT_EQ(plane.GetField("name").GetData().GetStrings()[24], "2");
  EXPECT_THAT(ValuesOf(plane.GetField("time").GetData().GetComponents<Float64>()), ElementsAre(2.5));
}

TEST_P(ContourFields, ABlockOutsideTheValueIsNotRemarkedOn) {
  cont::DataTree blocks;
  blocks.Blocks = {Cube, WithField(Cube, "f", [](auto point) { return 100 + point[0]; }),
                   MakeCube("uniform", Id3(2))};
  const pipeline::StepResult result = RunBuiltIn("contour", {{"values", "15"}}, blocks);
  EXPECT_EQ(result.Output.Blocks.size(), 3);
  EXPECT_EQ(result.Output.GetNumberOfCells(), 32);
  EXPECT_THAT(result.Report.Notes, ElementsAre(HasSubstr(R"(no field "f")")));
}

TEST(Contour, MapScaleCoordinatesKeepTheirDigits) {
  const cont::DataSet grid(cont::CellSetStructured<3>(Id3(2)),
                           {"points", UniformGrid{Id3(2), {431207.25, 6712344.75, 0}, Vec3f_64(0.125)}});
  const cont::DataSet plane =
      Filtered("contour", {{"values", "0.03125"}},
               WithField(grid, "north", [](auto point) { return point[1] - 6712344.75; }));
  EXPECT_EQ(plane.GetCoordinateSystem().GetBounds().Y, Range(6712344.78125, 6712344.78125));
}

}  // namespace vizlet::test::contour_fields
