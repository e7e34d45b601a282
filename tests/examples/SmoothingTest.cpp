#include <map>

#include <gmock/gmock.h>

#include <vizlet/cont/Average.h>
#include <vizlet/pipeline/ranks/Shares.h>

#include "examples/Examples.h"
#include "support/MeshKinds.h"
#include "support/OnRanks.h"
#include "support/Pieces.h"
#include "support/Rearranged.h"

namespace vizlet::test::smoothing {

Float64 Square(const Vec3f_64& at) { return Dot(at, at); }
Float64 Wave(const Vec3f_64& at) { return Sin(3 * at[0] + at[1]) + at[2] * at[2] * at[1]; }

/// With "wave" on the points, and its means as "load" on the cells.
cont::DataSet WithWaves(const cont::DataSet& bare) {
  cont::DataSet mesh = WithField(bare, "wave", Wave);
  mesh.AddCellField("load", worklet::AverageOntoCells(mesh.GetField("wave"), mesh).GetData());
  return mesh;
}

/// The smoothed values by place: at the points, or in the order of the cells. Copies of a point must agree.
std::vector<Float64> ListSmoothed(const cont::DataTree& result) {
  std::vector<Float64> ofCells;
  std::map<Vec3f_64, Float64> ofPoints;
  for (const cont::DataSet& leaf : result.GetLeaves()) {
    const std::vector<Float64> values = NumbersOf(leaf.GetField("smoothed"));
    if (leaf.HasCellField("smoothed")) ofCells.insert(ofCells.end(), values.begin(), values.end());
    const auto points = leaf.GetCoordinateSystem().GetPoints();
    for (Id cell = 0; leaf.HasPointField("smoothed") && cell < leaf.GetNumberOfCells(); ++cell) {
      for (const Id point : PointsOfCell(leaf, cell)) {
        const Float64 value = values.data()[point];
        EXPECT_NEAR(ofPoints.emplace(points.ReadPortal().Get(point), value).first->second, value, 1e-12);
      }
    }
  }
  for (const auto& [place, value] : ofPoints) ofCells.push_back(value);
  return ofCells;
}

std::vector<Float64> SmoothOnRanks(const plugin::Settings& settings, const cont::DataTree& input) {
  cont::DataTree whole;
  const auto work = [&] {
    const cont::DataTree shares = pipeline::ShareOut(comm::GetRank() == 0 ? input : cont::DataTree());
    const cont::DataTree gathered = pipeline::GatherWhole(RunExample("smoothing", settings, shares));
    if (comm::GetRank() == 0) whole = gathered;
  };
  EXPECT_THAT(RunOnRanks(3, work), testing::IsEmpty());
  return ListSmoothed(whole);
}

TEST(SmoothingExample, AddsTheLaplacianInsideAnEvenGrid) {
  // The six neighbours at the distance h exceed |x|^2 by h^2 on average.
  const cont::DataSet grid = WithField(trials::MakeGrid(Id3(5)), "square", Square);
  const cont::Field smoothed = RunExample("smoothing", {{"weight", "0.8"}}, grid).Leaf->GetField("smoothed");
  EXPECT_NEAR(NumbersOf(smoothed)[62], 0.8 * 0.25, 1e-15);
  EXPECT_NEAR(NumbersOf(smoothed)[63], 0.25 + 0.8 * 0.25, 1e-15);
  EXPECT_NEAR(NumbersOf(smoothed)[0], 3 - 0.8 * 0.75, 1e-15);
}

TEST(SmoothingExample, SmoothsEachComponentOfACellField) {
  cont::DataSet line = trials::MakeGrid({4, 1, 1});
  line.AddCellField("pairs", std::vector<Vec2f_32>{{0, 8}, {4, 0}, {16, 0}});
  const cont::Field smoothed = RunExample("smoothing", {}, line).Leaf->GetCellField("smoothed");
  EXPECT_EQ(smoothed.GetComponentType(), cont::ScalarType::Float32);
  EXPECT_THAT(NumbersOf(smoothed), testing::ElementsAre(2, 4, 6, 2, 10, 0));
}

TEST(SmoothingExample, DoesNotDependOnHowTheMeshIsStoredOrShared) {
  EXPECT_EQ(GetExamples().GetFilter("smoothing")->GhostLayers, 1);
  for (const auto& [kind, bare] : MakeMeshKinds()) {
    if (bare.GetNumberOfCells() < 3 || kind == "collapsed" || kind == "all dimensions") continue;
    const cont::DataSet mesh = WithWaves(bare);
    for (const char* field : {"wave", "load"}) {
      SCOPED_TRACE(kind + ", " + field);
      const plugin::Settings settings{{"field", field}};
      const auto smooth = [&](const cont::DataTree& data) {
        return ListSmoothed(RunExample("smoothing", settings, data));
      };
      const auto isSame = testing::Pointwise(testing::DoubleNear(1e-12), smooth(mesh));
      EXPECT_THAT(smooth(InBlocks(mesh, 3)), isSame);
      EXPECT_THAT(smooth(InPieces(mesh, 3)), isSame);
      EXPECT_THAT(smooth(WithOwnPointsInEachCell(mesh)), isSame);
      EXPECT_THAT(SmoothOnRanks(settings, mesh), isSame);
      EXPECT_THAT(SmoothOnRanks(settings, WithOwnPointsInEachCell(mesh)), isSame);
    }
  }
}

TEST(SmoothingExample, LeavesAPointWithoutNeighboursAsItIs) {
  const cont::DataSet cloud = WithField(detail::OnSheet({}), "wave", Wave);
  EXPECT_EQ(NumbersOf(RunExample("smoothing", {}, cloud).Leaf->GetField("smoothed")),
            NumbersOf(cloud.GetField("wave")));
}

TEST(SmoothingExample, LeavesEachSideOfAJumpItsOwnValue) {
  cont::DataTree blocks = InBlocks(trials::MakeGrid({3, 1, 1}), 2);
  blocks.Blocks[0].Leaf->AddPointField("heat", std::vector{0.0, 2.0});
  blocks.Blocks[1].Leaf->AddPointField("heat", std::vector{10.0, 12.0});
  const std::vector<cont::DataSet> leaves = RunExample("smoothing", {}, blocks).GetLeaves();
  EXPECT_THAT(NumbersOf(leaves[0].GetField("smoothed")), testing::ElementsAre(1, 4));
  EXPECT_THAT(NumbersOf(leaves[1].GetField("smoothed")), testing::ElementsAre(8, 11));
  EXPECT_EQ(leaves[1].GetNumberOfFields(), 2);
}

}  // namespace vizlet::test::smoothing
