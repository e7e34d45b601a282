#include <gmock/gmock.h>

#include "plugins/cut/Refined.h"
#include "ranks/filters/Inputs.h"
#include "support/BuiltInFilters.h"
#include "support/OnRanks.h"

namespace vizlet::test::surface_on_ranks {

/// The area or length of what the filter gives on three ranks.
Float64 MeasureOnRanks(const std::string& filter, const cont::DataTree& input) {
  Float64 size = 0;
  const auto measure = [&] {
    const cont::DataTree result = RunBuiltIn(filter, {}, ReadShare(input)).Output;
    const cont::DataTree table = pipeline::GatherWhole(RunBuiltIn("integrate", {}, result).Output);
    if (comm::GetRank() == 0) size = NumbersOf(table.GetLeaves().at(0).GetField("size")).at(0);
  };
  EXPECT_THAT(RunOnRanks(3, measure), testing::IsEmpty());
  return size;
}

TEST(Ranks, JoinFacesThatTouchButShareNoPoint) {
  if (comm::GetNumberOfRanks() > 1) GTEST_SKIP() << "its ranks are threads";
  const cont::DataSet hanging = RefinedMesh("hexahedra").AddCube(0, 1).AddCube(1, 6).Make();
  EXPECT_NEAR(MeasureOnRanks("surface", hanging), 10, 1e-9);
  EXPECT_NEAR(MeasureOnRanks("feature-edges", hanging), 16, 1e-9);
  const cont::DataSet sheet = RefinedMesh("quadrilaterals").AddCube(0, 1).AddCube(1, 9).Make();
  EXPECT_NEAR(MeasureOnRanks("feature-edges", sheet), 6, 1e-9);
  const cont::DataTree blocks = MakeBlocks({hanging, RefinedMesh("tetrahedra").AddCube(2, 2).Make(),
                                            RefinedMesh("triangles").AddCube(0.5, 3).Make()});
  EXPECT_NEAR(MeasureOnRanks("surface", blocks), 14, 1e-9);
  EXPECT_NEAR(MeasureOnRanks("feature-edges", blocks), 20, 1e-9);
}

}  // namespace vizlet::test::surface_on_ranks
