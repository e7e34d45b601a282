#include <numeric>
#include <random>

#include "Measures.h"

namespace vizlet::test::merging {

using cont::DataSet;
using cont::DataTree;
using testing::ElementsAre;

DataSet Shifted(const DataSet& mesh, const std::string& shift) {
  return Filtered("transform", {{"translate", shift}}, mesh);
}

TEST(MergePoints, JoinsWhatAComparisonOfAllPairsJoins) {
  std::mt19937 random(3);
  std::vector<Vec3f_64> points(300);
  std::uniform_real_distribution<Float64> any(-1, 1);
  for (Vec3f_64& point : points) point = {any(random), any(random), any(random)};
  points[7] = points[3];
  points[8] = points[9] = Vec3f_64(Nan64());
  DataSet cloud = MakeMesh(points, {});
  cloud.AddPointField("id", cont::ArrayHandleIndex(300));
  for (const Float64 tolerance : {0.0, 1e-300, 1e-20, 0.1, 0.2, 0.3, 9.0}) {
    std::vector<Float64> lowest(points.size());
    std::iota(lowest.begin(), lowest.end(), 0);
    for (std::size_t a = 0; a < points.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (lowest[a] == lowest[b] || !(Magnitude(points[a] - points[b]) <= tolerance)) continue;
        std::ranges::replace(lowest, Max(lowest[a], lowest[b]), Min(lowest[a], lowest[b]));
      }
    }
    std::ranges::sort(lowest);
    lowest.erase(std::unique(lowest.begin(), lowest.end()), lowest.end());
    EXPECT_EQ(
        NumbersOf(Filtered("merge-points", {{"tolerance", FormatNumber(tolerance)}}, cloud).GetField("id")),
        lowest)
        << tolerance;
  }
}

TEST(MergePoints, RemovesOrReducesCellsThatCollapse) {
  DataSet mesh = MakeMesh(
      {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 1, -0.0}, {0, 0, 6}},
      {{CELL_SHAPE_LINE, {2, 3}},
       {CELL_SHAPE_POLY_LINE, {1, 2, 3}},
       {CELL_SHAPE_QUAD, {0, 1, 2, 3}},
       {CELL_SHAPE_TETRA, {0, 2, 3, 4}},
       {CELL_SHAPE_POLYHEDRON, {0, 1, 2, 3, 4}, {{0, 3, 2, 1}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}}});
  mesh.AddCellField("id", cont::ArrayHandleIndex(5));
  const DataSet merged = Filtered("merge-points", {}, mesh);
  ASSERT_NO_THROW(cont::Validate(merged));
  EXPECT_THAT(NumbersOf(merged.GetField("id")), ElementsAre(1, 2, 4));
  EXPECT_THAT(ValuesOf(merged.GetCellSet().GetShapes()),
              ElementsAre(CELL_SHAPE_POLY_LINE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_POLYHEDRON));
  EXPECT_THAT(ValuesOf(merged.GetCellSet().GetConnectivity()), ElementsAre(1, 2, 0, 1, 2, 0, 1, 2, 3));
  EXPECT_THAT(ValuesOf(merged.GetCellSet().GetPolyhedronFaces().FaceOffsets), ElementsAre(0, 3, 6, 9, 12));
  EXPECT_NEAR(IntegralOf(merged), 1, 1e-14);
}

TEST(MergeBlocks, NumbersTheBlocksAndJoinsThemIfAsked) {
  DataTree tree;
  tree.Blocks = {
      WithPlaces(MakeCube("uniform", Id3(2))), {}, Shifted(MakeCube("polyhedra", Id3(2)), "2,0,0")};
  const DataSet apart = Filtered("merge-blocks", {}, tree);
  EXPECT_THAT(NumbersOf(apart.GetField("block-id")), ElementsAre(0, 1));
  EXPECT_TRUE(IsNan(NumbersOf(apart.GetField("place")).back()));
  EXPECT_EQ(apart.GetNumberOfPoints(), 16);
  const pipeline::StepResult joined =
      RunBuiltIn("merge-blocks", {{"merge-points", "true"}, {"partial-fields", "drop"}}, tree);
  EXPECT_EQ(joined.Output.GetNumberOfPoints(), 12);
  EXPECT_DOUBLE_EQ(IntegralOf(Filtered("surface", {}, joined.Output)), 40);
  EXPECT_FALSE(joined.Output.Leaf->HasField("place"));
  EXPECT_THAT(joined.Report.Notes, ElementsAre(testing::HasSubstr("place")));
}

TEST(Connectivity, NumbersRegionsOfAllBlocksBySizeAndThenByPlace) {
  std::vector<Vec3f_64> points;
  for (const Float64 x : {9, 8, 7, 6, 5, 4, 3, 2}) points.emplace_back(x, 0, 0);
  DataSet lines = MakeMesh(points, {{CELL_SHAPE_LINE, {0, 1}},
                                    {CELL_SHAPE_LINE, {5, 4}},
                                    {CELL_SHAPE_LINE, {1, 2}},
                                    {CELL_SHAPE_POLY_LINE, {2, 3, 4}},
                                    {CELL_SHAPE_VERTEX, {7}},
                                    {CELL_SHAPE_EMPTY, {}}});
  lines.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 0, 32, 0, 0, 0});
  DataTree tree;
  tree.Blocks = {lines, MakeCube("tetrahedra", Id3(2))};
  const std::vector<DataSet> all = RunBuiltIn("connectivity", {}, tree).Output.GetLeaves();
  EXPECT_THAT(NumbersOf(all[0].GetField("region-id")), ElementsAre(3, 1, -1, 1, 2, -1));
  EXPECT_THAT(NumbersOf(all[0].GetField("region-cells")), ElementsAre(1, 2, 0, 2, 1, 0));
  EXPECT_THAT(NumbersOf(all[1].GetField("region-id")), testing::Each(0));
  const DataTree largest = RunBuiltIn("connectivity", {{"largest", "2"}}, tree).Output;
  EXPECT_EQ(largest.GetNumberOfCells(), 8);
  EXPECT_EQ(largest.GetNumberOfPoints(), 12);
}

TEST(Connectivity, FindsEveryKindOfMeshInOnePiece) {
  for (const std::string& kind : CubeKinds) {
    const DataSet cube = Filtered("connectivity", {}, MakeCube(kind, {9, 8, 7}));
    EXPECT_THAT(NumbersOf(cube.GetField("region-cells")), testing::Each(cube.GetNumberOfCells())) << kind;
  }
}

}  // namespace vizlet::test::merging
