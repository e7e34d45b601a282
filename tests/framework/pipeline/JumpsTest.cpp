// Values that jump, points that cells do not share, and blocks that touch.
#include <vizlet/cont/BlockSeams.h>
#include <vizlet/cont/Seams.h>
#include <vizlet/cont/Weld.h>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Pieces.h"
#include "support/Rearranged.h"
#include "support/Sampling.h"

namespace vizlet::test::jumps {

using cont::DataSet;
using testing::Each;
using testing::ElementsAre;

/// Unit segments along x from `start` on, with a value of `c` for each.
DataSet Row(Float64 start, const std::vector<Float64>& values) {
  std::vector<Vec3f_64> points{{start, 0, 0}};
  std::vector<CellOf> cells;
  for (Id cell = 0; cell < std::ssize(values); ++cell) {
    points.push_back(points.back() + Vec3f_64(1, 0, 0));
    cells.push_back({CELL_SHAPE_LINE, {cell, cell + 1}});
  }
  DataSet row = MakeMesh(points, cells);
  row.AddCellField("c", values);
  return row;
}

DataSet WithU(DataSet mesh, const std::vector<Float64>& values) {
  mesh.AddPointField("u", values);
  return mesh;
}

std::vector<std::vector<Float64>> MeansOfC(const cont::DataTree& tree) {
  std::vector<std::vector<Float64>> means;
  for (const DataSet& leaf : RunBuiltIn("cell-to-point", {}, tree).Output.GetLeaves())
    means.push_back(NumbersOf(leaf.GetPointField("c")));
  return means;
}

TEST(Jumps, PiecesKeepValuesThatDifferAtASeamAndAreStillOneRegion) {
  const DataSet pieces =
      cont::Append(std::vector{WithU(Row(0, {1, 2}), {1, 1, 1}), WithU(Row(2, {3, 4}), {5, 5, 5})},
                   {.RecordsPieces = true});
  EXPECT_THAT(NumbersOf(Filtered("calculator", {{"expression", "u"}}, pieces).GetField("result")),
              ElementsAre(1, 1, 1, 5, 5, 5));
  EXPECT_THAT(NumbersOf(Filtered("integrate", {}, pieces).GetField("u")), ElementsAre(12));
  EXPECT_THAT(MeansOfC(pieces)[0], ElementsAre(1, 1.5, 2.5, 2.5, 3.5, 4));
  const DataSet kept = Filtered("threshold", {{"field", "c"}, {"min", "2"}}, pieces);
  EXPECT_THAT(NumbersOf(Filtered("connectivity", {}, kept).GetField("region-id")), Each(0));
}

TEST(Jumps, AGhostCellGoesThoughItsValuesAreStaleOrJump) {
  std::vector parts{WithU(Row(0, {1, 2, 0}), {1, 1, 1, -9}), WithU(Row(2, {3, 4}), {5, 5, 5})};
  parts[0].AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 0, 1});
  const DataSet joined = CloseSeams(cont::Append(parts, {.RecordsPieces = true}));
  EXPECT_THAT(NumbersOf(joined.GetField("u")), ElementsAre(1, 1, 1, 5, 5, 5));
  EXPECT_THAT(NumbersOf(joined.GetField("c")), ElementsAre(1, 2, 3, 4));
}

TEST(Jumps, CellsAndLatticesWithTheirOwnPointsAreWeldedButACrackIsNot) {
  const DataSet cube = MakeCube("hexahedra", Id3(3));
  EXPECT_FALSE(cont::IsDiscontinuous(cube));
  EXPECT_FALSE(cont::IsDiscontinuous(cont::Append(std::vector{cube, cube})));
  EXPECT_TRUE(cont::IsDiscontinuous(cont::Append(std::vector{cube, cube, cube})));
  const Ids standIns = ValuesOf(cont::Weld(WithOwnPointsInEachCell(cube)).value().StandIns);
  EXPECT_EQ(std::set(standIns.begin(), standIns.end()).size(), 27);
  EXPECT_THAT(MeansOfC(WithOwnPointsInEachCell(Row(0, {1, 3})))[0], ElementsAre(1, 2, 2, 3));
  EXPECT_THAT(MeansOfC(cont::Append(std::vector{Row(0, {1, 1}), Row(2, {3, 3})}))[0],
              ElementsAre(1, 1, 1, 3, 3, 3));
}

TEST(Jumps, PointsCoincideThroughRoundingWhereverTheyLieAndAcrossNoRealGap) {
  std::mt19937 random(3);
  std::uniform_real_distribution<Float64> anywhere(-1, 1);
  std::vector<Vec3f_64> points;
  Ids wanted;
  for (Id first = 0; first < 9000; first += 3) {
    const Vec3f_64 point{anywhere(random), anywhere(random), anywhere(random)};
    points.insert(points.end(),
                  {point, point + Vec3f_64(3e-14, -3e-14, 3e-14), point + Vec3f_64(0, 1e-11, 0)});
    wanted.insert(wanted.end(), {first, first, first + 2});
  }
  EXPECT_EQ(ValuesOf(cont::FindCoincident(points)), wanted);
}

TEST(Jumps, CellFieldsAreAveragedAcrossBlocksThatTouchButNotThoseThatOverlap) {
  cont::DataTree tree;
  tree.Blocks = {Row(0, {1, 2}), Row(2, {4}), Row(9, {7})};
  EXPECT_THAT(MeansOfC(tree), ElementsAre(ElementsAre(1, 1.5, 3), ElementsAre(3, 4), ElementsAre(7, 7)));
  tree.Blocks = {Row(0, {1, 1}), Row(0, {5, 5})};
  EXPECT_THAT(MeansOfC(tree), ElementsAre(Each(1), Each(5)));
}

TEST(Jumps, ABaffleThatRunsThroughSeveralPiecesStaysAWall) {
  for (const std::string kind : {"hexahedra", "tetrahedra"}) {
    const DataSet cube = MakeCube(kind, Id3(3, 4, 3));
    const DataSet beside = Filtered("transform", {{"translate", "2,0,0"}}, cube);
    for (const Float64 behind : {1.0, 2.0}) {
      const auto side = [](const DataSet& mesh, Id index, Float64 value) {
        return WithValues(ShareOf(mesh, index, 3), "u", [=](const Vec3f_64&) { return value; });
      };
      std::vector<DataSet> parts;
      for (Id index = 0; index < 3; ++index) {
        std::vector sides{side(cube, index, 1), side(beside, index, behind)};
        if (index == 1) std::ranges::reverse(sides);
        DataSet& part = parts.emplace_back(cont::Append(sides));
        part.SetPieces({{part.GetNumberOfPoints(), part.GetNumberOfCells()}});
      }
      const DataSet pieces = cont::Append(parts, {.RecordsPieces = true});
      const DataSet joined = CloseSeams(pieces);
      EXPECT_FALSE(joined.HasJumps());
      EXPECT_EQ(joined.GetNumberOfPoints(), 2 * cube.GetNumberOfPoints());
      const auto area = [](const DataSet& mesh) {
        const DataSet table = Filtered("integrate", {}, Filtered("surface", {}, mesh));
        return comm::GetRank() == 0 ? NumbersOf(table.GetField("size"))[0] : 0;
      };
      EXPECT_NEAR(area(pieces), 48, 1e-5) << kind;
      const auto onRanks = [&] {
        EXPECT_NEAR(area(parts[static_cast<std::size_t>(comm::GetRank())]), comm::GetRank() == 0 ? 48 : 0,
                    1e-5)
            << kind;
      };
      EXPECT_THAT(RunOnRanks(3, onRanks), testing::IsEmpty());
    }
  }
}

TEST(Jumps, StatisticsCountAPointOfTwoBlocksOnceUnlessItsValuesDiffer) {
  const auto summed = [](Float64 atSeam) {
    cont::DataTree tree;
    tree.Blocks = {WithU(Row(0, {1, 2}), {1, 2, 3}), WithU(Row(2, {4}), {atSeam, 10})};
    return NumbersOf(Filtered("statistics", {{"field", "u"}}, tree).GetField("sum"));
  };
  EXPECT_THAT(summed(3), ElementsAre(16));
  EXPECT_THAT(summed(4), ElementsAre(20));
}

TEST(Jumps, AreSeenByTheGradientHoweverSmallTheField) {
  const DataSet mesh = WithU(WithOwnPointsInEachCell(Row(0, {0, 0})), {0, 1e-20, 5e-20, 7e-20});
  const std::vector<Float64> slopes =
      NumbersOf(Filtered("gradient", {{"field", "u"}}, mesh).GetField("gradient"));
  EXPECT_NEAR(slopes[3], 1e-20, 1e-30);
  EXPECT_NEAR(slopes[6], 2e-20, 1e-30);
}

TEST(Jumps, AFaceDoesNotDiluteItsSolidButGivesItsOwnPointsTheirValues) {
  DataSet mesh = MakeMesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}},
                          {{CELL_SHAPE_TRIANGLE, {1, 4, 2}}, {CELL_SHAPE_TETRA, {0, 1, 2, 3}}});
  mesh.AddCellField("c", std::vector<Float64>{1, 5});
  EXPECT_THAT(MeansOfC(mesh)[0], ElementsAre(5, 5, 5, 5, 1));
}

}  // namespace vizlet::test::jumps
