#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::integrate {

using cont::DataSet;
using testing::ElementsAre;

Float64 Ramp(const Vec3f_64& at) { return 5 + at[0] + 2 * at[1] + 3 * at[2]; }

Float64 Column(const DataSet& table, const std::string& name) {
  return NumbersOf(table.GetField(name)).at(0);
}

/// A linear field's integral is the size times its value at the centroid.
void ExpectMeasures(const DataSet& mesh, Float64 size, const Vec3f_64& centroid) {
  const DataSet table = Filtered("integrate", {}, WithField(mesh, "ramp", Ramp));
  EXPECT_NEAR(Column(table, "size"), size, 1e-12);
  EXPECT_NEAR(Column(table, "ramp"), size * Ramp(centroid), 1e-11);
}

TEST(Integrate, IsExactForALinearFieldOnEveryKindOfMesh) {
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    ExpectMeasures(MakeCube(kind, {6, 5, 4}), 8, Vec3f_64(0));
  }
}

TEST(Integrate, TakesGridsOfOneAndTwoDimensions) {
  const auto grid = [](const Id3& size) {
    return DataSet(cont::UnknownCellSet(cont::GridExtent{size}),
                   {"points", UniformGrid{size, Vec3f_64(0), {0.5, 1, 2}}});
  };
  ExpectMeasures(grid({3, 1, 4}), 6, {0.5, 0, 3});
  ExpectMeasures(grid({1, 5, 1}), 4, {0, 2, 0});
}

TEST(Integrate, FollowsTheBilinearFaceOfAWarpedHexahedron) {
  // The top is z = 1 + xy: the moments are integrals of x (1 + xy) and of (1 + xy)^2 / 2.
  const std::vector<Vec3f_64> points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0},
                                     {0, 0, 1}, {1, 0, 1}, {1, 1, 2}, {0, 1, 1}};
  for (const Ids& ids : {Ids{0, 1, 2, 3, 4, 5, 6, 7}, Ids{4, 5, 6, 7, 0, 1, 2, 3}})
    ExpectMeasures(MakeMesh(points, {{CELL_SHAPE_HEXAHEDRON, ids}}), 1.25, Vec3f_64(24, 24, 29) / 45);
}

TEST(Integrate, TakesConcaveCellsAsTheyAre) {
  std::vector<Vec3f_64> points;
  for (const Float64 z : {0, 1}) {
    for (const Vec2f_64& at : std::vector<Vec2f_64>{{2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}, {2, 0}})
      points.emplace_back(at[0], at[1], z);
  }
  CellOf prism{CELL_SHAPE_POLYHEDRON, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
  prism.Faces = {{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}};
  for (Id i = 0; i < 6; ++i) prism.Faces.push_back({i, (i + 1) % 6, (i + 1) % 6 + 6, i + 6});
  ExpectMeasures(MakeMesh(points, {prism}), 3, {5.0 / 6, 5.0 / 6, 0.5});
  ExpectMeasures(MakeMesh(points, {{CELL_SHAPE_POLYGON, prism.Faces[0]}}), 3, {5.0 / 6, 5.0 / 6, 0});
  // A triangle of area 30 without one of area 12.
  ExpectMeasures(MakeMesh({{0, 0, 0}, {4, 3, 0}, {8, 0, 0}, {4, 7.5, 0}}, {{CELL_SHAPE_QUAD, {0, 1, 2, 3}}}),
                 18, {4, 3.5, 0});
}

TEST(Integrate, FollowsStripsPolylinesAndCurvedCells) {
  const std::vector<Vec3f_64> points{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}, {1, 0, 1}, {1, 1, 1}};
  ExpectMeasures(MakeMesh(points, {{CELL_SHAPE_TRIANGLE_STRIP, {0, 1, 2, 3, 4, 5}}}), 2, {0.75, 0.5, 0.25});
  ExpectMeasures(MakeMesh(points, {{CELL_SHAPE_POLY_LINE, {0, 2, 4}}}), 2, {0.75, 0, 0.25});
  ExpectMeasures(MakeMesh({{0, 0, 0}, {6, 8, 0}, {2.4, 3.2, 0}}, {{21, {0, 1, 2}}}), 10, {3, 4, 0});
  std::vector<Vec3f_64> nodes{{0, 0, 0}, {0, 2, 0}, {3, 0, 0}, {0, 0, 4}};
  for (const auto& [a, b] : {std::pair{0U, 1U}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}})
    nodes.push_back(Lerp(nodes[a], nodes[b], 0.4));
  ExpectMeasures(MakeMesh(nodes, {{24, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}}), 4, {0.75, 0.5, 1});
}

TEST(Integrate, CountsOnlyVisibleCellsOfTheHighestDimensionInAllBlocks) {
  DataSet cube = MakeCube("uniform", {3, 2, 2});
  cube.AddCellField("density", std::vector<Int32>{3, 100});
  cube.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 1});
  cont::DataTree tree;
  tree.Blocks = {Filtered("surface", {}, cube), cube, MakeCube("wedges", Id3(2))};
  const pipeline::StepResult result = RunBuiltIn("integrate", {}, tree);
  EXPECT_DOUBLE_EQ(Column(*result.Output.Leaf, "size"), 12);
  EXPECT_DOUBLE_EQ(Column(*result.Output.Leaf, "density"), 12);
  EXPECT_FALSE(result.Output.Leaf->HasField(cont::GhostFieldName));
  EXPECT_THAT(result.Report.Notes, ElementsAre(testing::HasSubstr("density")));
}

TEST(Integrate, KeepsEveryColumnWhereNamesClash) {
  DataSet cube = MakeCube("uniform", Id3(2));
  cube.AddCellField("size", std::vector{2.0});
  cube.AddCellField("p", std::vector{3.0});
  cube.AddCellField("p_cell", std::vector{5.0});
  const DataSet table = Filtered("integrate", {}, WithField(cube, "p", [](const Vec3f_64&) { return 4; }));
  std::map<std::string, Float64> columns;
  for (const cont::Field& field : table.GetFields()) columns[field.GetName()] = NumbersOf(field).at(0);
  EXPECT_EQ(columns, (std::map<std::string, Float64>{
                         {"size", 8}, {"size_cell", 16}, {"p", 32}, {"p_cell_2", 24}, {"p_cell", 40}}));
}

TEST(Integrate, LosesNoSmallTermBesideLargeOnes) {
  DataSet row(cont::CellSetStructured<1>(2003), {"points", UniformGrid{{2003, 1, 1}}});
  std::vector<Float64> values(2002, 1);
  values.front() = 1e18;
  values.back() = -1e18;
  row.AddCellField("value", values);
  EXPECT_EQ(Column(Filtered("integrate", {}, row), "value"), 2000);
}

TEST(Integrate, ObeysTheDivergenceTheorem) {
  for (const std::string& kind : CubeKinds) {
    DataSet cube = MakeCube(kind, {5, 4, 3});
    auto points = cont::Snapshot(cube.GetCoordinateSystem().GetPoints());
    // This warps the outer faces. A pentagonal prism's neighbours do not share whole faces with it.
    if (kind == "hexahedra" || kind == "mixed" || kind == "curvilinear") {
      for (Vec3f_64& at : points.WriteSpan()) at[2] += 0.2 * Sin(2 * at[0] * at[1] + at[2]);
      cube.AddCoordinateSystem("points", points);
    }
    std::vector<Vec3f_64> flow;
    for (const Vec3f_64& at : points.ReadSpan())
      flow.emplace_back(at[0] + at[1], 2 * at[1] + 7, 4 * at[2] - at[0]);
    cube.AddPointField("flow", flow);
    EXPECT_NEAR(Column(Filtered("integrate", {{"flux", "flow"}}, Filtered("surface", {}, cube)), "flux"),
                7 * Column(Filtered("integrate", {}, cube), "size"), 1e-11)
        << kind;
    EXPECT_THAT(
        [&] {
          Filtered("integrate", {{"flux", "flow"}}, cube);
        },
        Refuses<cont::Error>("surface, slice"));
  }
}

TEST(Integrate, GivesZeroForNoCellsAndRefusesATable) {
  const DataSet table = Filtered("integrate", {}, MakeMesh({}, {}));
  EXPECT_EQ(Column(table, "size"), 0);
  EXPECT_THAT([&] { Filtered("integrate", {}, table); }, Refuses<cont::Error>("table"));
}

}  // namespace vizlet::test::integrate
