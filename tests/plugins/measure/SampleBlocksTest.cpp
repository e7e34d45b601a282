#include "support/Sampling.h"

namespace vizlet::test::sample_blocks {

/// A row of cubes of side `side`, one unit apart, with the field "x".
cont::DataTree MakeRow(int count, Float64 side) {
  cont::DataTree row;
  for (int block = 0; block < count; ++block) {
    const cont::DataSet cube(cont::UnknownCellSet(cont::GridExtent{Id3(2)}),
                             {"points", UniformGrid{Id3(2), Vec3f_64(block, 0, 0), Vec3f_64(side)}});
    row.Blocks.emplace_back(
        WithValues(cube, side == 1 ? "x" : "own", [](const Vec3f_64& at) { return at[0]; }));
  }
  return row;
}

TEST(SampleBlocks, EachOfManyBlocksGetsItsOwnValuesFromManyOthers) {
  const cont::DataTree result = pipeline::RunFilter(GetBuiltIns(), *GetBuiltIns().GetFilter("resample"),
                                                    {{"target", "input"}, {"onto", "."}}, MakeRow(40, 1),
                                                    [](const std::string&) { return MakeRow(40, 0.25); })
                                    .Output;
  ASSERT_EQ(result.GetLeaves().size(), 40U);
  for (const cont::DataSet& block : result.GetLeaves())
    EXPECT_THAT(NumbersOf(block.GetField("x")),
                testing::Pointwise(testing::DoubleNear(1e-12), NumbersOf(block.GetField("own"))));
}

}  // namespace vizlet::test::sample_blocks
