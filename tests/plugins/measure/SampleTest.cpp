#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Pieces.h"
#include "support/Sampling.h"

namespace vizlet::test::sample {

using cont::DataSet;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsNan;

Float64 Ramp(const Vec3f_64& at) { return 5 + at[0] + 2 * at[1] + 3 * at[2]; }

std::vector<Float64> Column(const DataSet& data, const std::string& name) {
  return NumbersOf(data.GetField(name));
}

Float64 Probed(const cont::DataTree& mesh, const std::string& point, const std::string& name = "ramp") {
  return Column(Filtered("probe", {{"point", point}}, mesh), name).at(0);
}

/// Two cubes along x, from 0 to 2.
DataSet TwoCubes() {
  return WithField({cont::CellSetStructured<3>(Id3(3, 2, 2)), {"points", UniformGrid{{3, 2, 2}}}}, "ramp",
                   Ramp);
}

TEST(Probe, TakesAFlatGridWhoseUnusedAxesHaveNoDirection) {
  for (const Id3 size : {Id3(3, 3, 1), Id3(3, 1, 1)}) {
    UniformGrid grid{size};
    grid.Direction = {{0.6, size[1] > 1 ? -0.8 : 0, 0}, {0.8, size[1] > 1 ? 0.6 : 0, 0}, {0, 0, 0}};
    const DataSet flat =
        WithField({cont::UnknownCellSet(cont::GridExtent{size}), {"points", grid}}, "ramp", Ramp);
    EXPECT_NEAR(Probed(flat, "0.9,1.2,0"), Ramp({0.9, 1.2, 0}), 1e-12);
    EXPECT_THAT(Probed(flat, "0.9,1.2,0.5"), IsNan());
  }
}

TEST(Resample, IsExactForALinearFieldOnEveryKindOfMeshAndBlanksTheRest) {
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    const DataSet grid =
        Filtered("resample", {{"low", "-0.7,-0.7,-1"}, {"high", "0.7,0.7,1.5"}, {"size", "5,4,6"}},
                 WithField(MakeCube(kind, {6, 5, 4}), "ramp", Ramp));
    const std::vector<Float64> ramp = Column(grid, "ramp");
    const std::vector<Float64> valid = Column(grid, "valid");
    const std::vector<Float64> flags = Column(grid, cont::GhostFieldName);
    for (std::size_t i = 0; const Vec3f_64& place : PlacesOf(grid)) {
      const bool isInside = place[2] <= 1;
      EXPECT_THAT(ramp[i], testing::NanSensitiveDoubleNear(isInside ? Ramp(place) : Nan64(), 1e-12));
      EXPECT_EQ(valid[i], isInside);
      EXPECT_EQ(flags[i++], isInside ? 0 : cont::HiddenPointBit);
    }
    EXPECT_EQ(std::ranges::count(NumbersOf(grid.GetCellField(cont::GhostFieldName)), 32), 4 * 3);
  }
}

TEST(Resample, MakesNearCubesAndStaysFlatOnFlatData) {
  const auto sizeOf = [](const DataSet& mesh) {
    const DataSet grid = Filtered("resample", {{"size", "9"}}, mesh);
    EXPECT_EQ(grid.HasField(cont::GhostFieldName), mesh.GetNumberOfCells() == 0);
    return grid.GetCellSet().GetExtent().PointDimensions;
  };
  EXPECT_EQ(sizeOf(TwoCubes()), Id3(9, 5, 5));
  for (const Id3& size : {Id3(3, 1, 2), Id3(1, 4, 1), Id3(1)}) {
    const DataSet flat(cont::UnknownCellSet(cont::GridExtent{size}), {"points", UniformGrid{size}});
    EXPECT_EQ(sizeOf(flat), size[0] == 3 ? Id3(9, 1, 5) : size[1] == 4 ? Id3(1, 9, 1) : Id3(1));
  }
}

TEST(Resample, OntoAnotherMeshKeepsItsCellsAndFields) {
  const DataSet other = WithField(MakeCube("wedges", Id3(3)), "ramp", [](const Vec3f_64&) { return 7; });
  const DataSet result =
      FilteredWith("resample", {}, WithField(MakeCube("polyhedra", Id3(4)), "ramp", Ramp), "onto", other);
  EXPECT_TRUE(result.GetCellSet().IsCopyOf(other.GetCellSet()));
  EXPECT_THAT(Column(result, "ramp"),
              testing::Pointwise(DoubleNear(1e-12), Column(WithField(other, "ramp", Ramp), "ramp")));
  EXPECT_THAT(Column(result, "ramp_2"), testing::Each(7));
}

TEST(Resample, OntoATableAddsColumns) {
  DataSet table;
  for (const char* name : {"x", "y", "z"})
    table.AddField(name, cont::Field::Association::WholeDataSet, cont::make_ArrayHandle({0.5, 3.0}));
  EXPECT_THAT(Column(FilteredWith("resample", {}, TwoCubes(), "onto", table), "ramp"),
              ElementsAre(8, IsNan()));
  table.RemoveField("y");
  EXPECT_THAT([&] { FilteredWith("resample", {}, TwoCubes(), "onto", table); },
              Refuses<cont::Error>("x, y and z"));
}

TEST(Resample, RefusesBadSizesBeforeItStarts) {
  const auto withSize = [](const char* size) {
    return [size] { Filtered("resample", {{"size", size}}, TwoCubes()); };
  };
  EXPECT_THAT(withSize("4,4"), Refuses<cont::ErrorUsage>("one or three"));
  EXPECT_THAT(withSize("2.5"), Refuses<cont::ErrorUsage>("whole"));
  EXPECT_THAT(withSize("1e9"), Refuses<cont::ErrorBadAllocation>("a grid of"));
}

TEST(Probe, CarriesEveryTypeOfField) {
  DataSet line(cont::CellSetStructured<1>(3), {"points", UniformGrid{{3, 1, 1}}});
  constexpr Int64 large = (Int64{1} << 60) + 1;
  line.AddPointField("count", std::vector<Int64>{0, large, large + 8});
  line.AddPointField("level", std::vector<Int8>{0, -100, 100});
  line.AddPointField("node_id", std::vector<Int32>{10, 20, 30});
  line.AddPointField("name", cont::UnknownArrayHandle(std::vector<std::string>{"a", "b", "c"}));
  line.AddPointField("pair", std::vector<Vec2f_32>{{0, 0}, {0, 4}, {4, 0}});
  line.AddPointField("x", std::vector<Float64>{Nan64(), 1, 1});
  line.AddCellField("level", std::vector<Float32>{1.5, 2.5});
  const DataSet row = Filtered("probe", {{"point", "1.75,0,0"}}, line);
  EXPECT_THAT(ValuesOf(row.GetField("count").GetData().GetComponents<Int64>()), ElementsAre(large + 6));
  EXPECT_THAT(ValuesOf(row.GetField("level").GetData().GetComponents<Int8>()), ElementsAre(50));
  EXPECT_THAT(ValuesOf(row.GetField("pair").GetData().GetComponents<Float32>()), ElementsAre(3, 1));
  EXPECT_THAT(Column(row, "node_id"), ElementsAre(30));
  EXPECT_EQ(row.GetField("name").GetData().GetStrings()[0], "c");
  EXPECT_THAT(Column(row, "level_cell"), ElementsAre(2.5));
  EXPECT_THAT(Column(row, "x"), ElementsAre(1.75));
  EXPECT_EQ(Probed(line, "1,0,0", "x_2"), 1) << "a NaN of no weight does not spread";

  const pipeline::StepResult outside = RunBuiltIn("probe", {{"point", "3,0,0"}}, line);
  EXPECT_THAT(Column(outside.Output.Leaf.value(), "valid"), ElementsAre(0));
  EXPECT_THAT(Column(outside.Output.Leaf.value(), "level_cell"), ElementsAre(IsNan()));
  EXPECT_EQ(outside.Output.Leaf.value().GetField("name").GetData().GetStrings()[0], "");
  EXPECT_THAT(outside.Report.Notes, ElementsAre(testing::HasSubstr("outside")));

  line.AddPointField("level_cell", std::vector<Float32>{7, 7, 7});
  EXPECT_EQ(Probed(line, "1.75,0,0", "level_cell"), 7);
  EXPECT_EQ(Probed(line, "1.75,0,0", "level_cell_2"), 2.5);
}

TEST(Probe, UsesTheMiddleNodesOfCurvedCells) {
  const std::vector<Vec3f_64> nodes{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {1, 0, 0},
                                    {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
  for (const CellOf& cell :
       {CellOf{24, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}, CellOf{71, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}},
        CellOf{22, {0, 1, 2, 4, 5, 6}}, CellOf{21, {0, 1, 4}}}) {
    const DataSet mesh = WithField(WithField(MakeMesh(nodes, {cell}), "ramp", Ramp), "square",
                                   [](const Vec3f_64& at) { return at[0] * at[0]; });
    EXPECT_NEAR(Probed(mesh, "1.5,0,0", "square"), 2.25, 1e-12);
    if (cell.Points.size() == 10) {
      EXPECT_NEAR(Probed(mesh, "0.5,0.4,0.6"), Ramp({0.5, 0.4, 0.6}), 1e-12);
    }
  }
}

TEST(Probe, FindsSurfacesLinesAndVerticesWithinATolerance) {
  const std::vector<Vec3f_64> points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
  for (const UInt8 shape :
       {CELL_SHAPE_QUAD, CELL_SHAPE_POLYGON, CELL_SHAPE_POLY_LINE, CELL_SHAPE_POLY_VERTEX}) {
    const DataSet mesh = WithField(MakeMesh(points, {{shape, {0, 1, 2, 3}}}), "ramp", Ramp);
    EXPECT_THAT(Probed(mesh, "1.1,0.75,0.1"), IsNan());
    EXPECT_THAT(Column(Filtered("probe", {{"point", "1.1,0.75,0.1"}, {"tolerance", "0.3"}}, mesh), "ramp"),
                ElementsAre(DoubleNear(Ramp({1, shape == CELL_SHAPE_POLY_VERTEX ? 1 : 0.75, 0}), 1e-12)));
  }
}

TEST(Probe, DoesNotFindGhostsButFindsTheirNeighboursFaces) {
  for (DataSet mesh : {TwoCubes(), ShareOf(TwoCubes(), 0, 1)}) {
    mesh.AddCellField("which", std::vector<Int32>{1, 2});
    EXPECT_EQ(Probed(mesh, "1,0.5,0.5", "which"), 1);
    mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{1, 0});
    EXPECT_EQ(Probed(mesh, "0.5,0.5,0.5", "valid"), 0);
    EXPECT_EQ(Probed(mesh, "1,0.5,0.5", "which"), 2);
    EXPECT_EQ(Probed(mesh, "1,0.5,0.5"), Ramp({1, 0.5, 0.5}));
  }
}

TEST(Probe, KeepsItsDigitsFarFromTheOrigin) {
  DataSet mesh = WithField(MakeCube("mixed", Id3(5)), "ramp", Ramp);
  std::vector<Vec3f_64> points = PlacesOf(mesh);
  for (Vec3f_64& point : points) point += Vec3f_64(1e9);
  mesh.AddCoordinateSystem(cont::make_CoordinateSystem("points", points));
  EXPECT_NEAR(Probed(mesh, "1000000000.125,1000000000.25,999999999.625"), Ramp({0.125, 0.25, -0.375}), 1e-12);
  EXPECT_EQ(Probed(mesh, "1000000001.001,1e9,1e9", "valid"), 0);
}

TEST(SampleLine, GivesATableByDistanceThroughAllBlocks) {
  DataSet second = ShareOf(TwoCubes(), 1, 2);
  second.AddCellField("own", std::vector<Float32>{4});
  DataSet wall = MakeMesh({{0, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}});
  wall.AddPointField("ramp", std::vector<Float32>{0, 0, 0});
  cont::DataTree blocks;
  blocks.Blocks = {wall, ShareOf(TwoCubes(), 0, 2), DataSet(), second};
  const DataSet table =
      Filtered("sample-line", {{"start", "0,0.25,0"}, {"end", "2.25,0.25,0"}, {"count", "4"}}, blocks);
  ASSERT_TRUE(table.IsTable());
  EXPECT_EQ(table.GetField(0).GetName(), "distance");
  EXPECT_THAT(Column(table, "distance"), ElementsAre(0, 0.75, 1.5, 2.25));
  EXPECT_THAT(Column(table, "y"), testing::Each(0.25));
  EXPECT_THAT(Column(table, "ramp"), ElementsAre(5.5, 6.25, 7, IsNan()));
  EXPECT_THAT(Column(table, "own"), ElementsAre(IsNan(), IsNan(), 4, IsNan()));
  EXPECT_THAT(Column(table, "valid"), ElementsAre(1, 1, 1, 0));
}

TEST(SampleLine, RefusesATableAndALineOfNoLengthButNotAnEmptyMesh) {
  const auto withoutLength = [] {
    Filtered("sample-line", {{"start", "1,1,1"}, {"end", "1,1,1"}}, TwoCubes());
  };
  EXPECT_THAT(withoutLength, Refuses<cont::ErrorUsage>("probe"));
  EXPECT_THAT([] { Filtered("sample-line", {}, DataSet()); }, Refuses<cont::Error>("table"));
  EXPECT_THAT(Column(Filtered("sample-line", {}, MakeMesh({}, {})), "valid"), testing::Each(0));
}

TEST(Sampling, IsTheSameOnOneThreadInPiecesAndOnRanks) {
  DataSet mesh =
      WithField(MakeCube("mixed", Id3(5)), "wave", [](const Vec3f_64& at) { return Sin(Ramp(at)); });
  mesh.AddCellField("cell_id", cont::ArrayHandleIndex(mesh.GetNumberOfCells()));
  for (const auto& [filter, settings] : std::map<std::string, plugin::Settings>{
           {"probe", {}},
           {"sample-line", {{"start", "-1,-1,-1"}, {"end", "1.5,1.5,1.5"}, {"count", "21"}}},
           {"resample", {{"low", "-1,-1,-1"}, {"high", "1,1,2"}, {"size", "7"}}}}) {
    SCOPED_TRACE(filter);
    const DataSet whole = Filtered(filter, settings, mesh);
    ExpectAlike(Filtered(filter, settings, InPieces(mesh, 3, true)), whole, 1e-14);
    ExpectAlike(FilteredOnRanks(3, filter, settings, mesh)[0], whole, 1e-14);
    const cont::ScopedRuntimeDeviceTracker serial(cont::DeviceAdapterTagSerial{});
    ExpectAlike(Filtered(filter, settings, mesh), whole, 0);
  }
}

}  // namespace vizlet::test::sample
