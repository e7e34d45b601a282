#include "examples/MeshExamples.h"

namespace vizlet::test {
namespace {

TEST(Shrink, ScalesEveryCellAndKeepsItsFields) {
  for (const auto& [kind, bare] : MakeMeshKinds()) {
    SCOPED_TRACE(kind);
    const cont::DataSet input = WithSampleFields(bare, 0);
    const cont::DataSet shrunk = RunExample("shrink", {{"factor", "0.5"}}, input).Leaf.value();
    // As an unstructured mesh has them: a left-handed grid's cells are turned, and bare points get vertices.
    const cont::DataSet whole = cont::WithVertices(input);
    const cont::DataSet old =
        cont::ExtractCells(whole, cont::Snapshot(cont::ArrayHandleIndex(whole.GetNumberOfCells()))).Data;
    ASSERT_EQ(shrunk.GetNumberOfCells(), old.GetNumberOfCells());
    ASSERT_EQ(shrunk.GetNumberOfPoints(), old.GetCellSet().GetConnectivity().GetNumberOfValues());
    if (old.GetNumberOfCells() == 0) continue;
    std::vector<Float64> sizes = SizesOf(old);
    for (Id cell = 0; Float64 & size : sizes)
      size /= 1 << GetCellTypeInfo(old.GetCellSet().GetCellShape(cell++)).Dimension;
    EXPECT_THAT(SizesOf(shrunk), testing::Pointwise(testing::DoubleNear(1e-6), sizes));
    const auto corners = cont::WithoutBoxShapes(old.GetCellSet()).GetConnectivity().Widen();
    EXPECT_TRUE(cont::HaveSameValues(
        cont::Gather(shrunk.GetField("vector").GetData(), shrunk.GetCellSet().GetConnectivity().Widen()),
        cont::Gather(old.GetField("vector").GetData(), corners)));
    EXPECT_EQ(shrunk.GetNumberOfFields(), old.GetNumberOfFields());
  }
}

TEST(Shrink, GivesTheSameOnRanks) {
  for (const auto& [kind, input] : MakeInputs(0)) {
    SCOPED_TRACE(kind);
    // At the full size, the points of neighbours coincide, and must still stay apart.
    if (kind != "table") ExpectSameMeshOnRanks("shrink", {{"factor", "1"}}, input);
  }
}

}  // namespace
}  // namespace vizlet::test
