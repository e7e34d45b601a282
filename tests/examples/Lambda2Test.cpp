#include <gmock/gmock.h>

#include "examples/Examples.h"
#include "support/Cubes.h"
#include "support/Rearranged.h"

namespace vizlet::test {

// The flow (a x - w y, w x + a y, -2 a z) gives the eigenvalues a^2 - w^2, twice, and 4 a^2.
TEST(Lambda2Example, IsThatOfAStretchedVortexOnEveryCubeAndInThePlane) {
  const auto expect = [](cont::DataSet mesh, IdComponent components, Id blocks) {
    std::vector<Float64> flow;
    for (const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
         const Vec3f_64& at : points.ReadSpan()) {
      const Vec3f_64 velocity(0.5 * at[0] - 2 * at[1], 2 * at[0] + 0.5 * at[1], -at[2]);
      flow.insert(flow.end(), velocity.GetPointer(), velocity.GetPointer() + components);
    }
    mesh.AddPointField("U", {cont::ScalarType::Float64, components,
                             cont::make_ArrayHandleMove(std::move(flow)).GetStorage().GetBuffer()});
    for (const cont::DataSet& leaf :
         RunExample("lambda2", {}, blocks > 1 ? InBlocks(mesh, blocks) : mesh).GetLeaves())
      EXPECT_THAT(NumbersOf(leaf.GetPointField("lambda2")),
                  testing::Each(testing::DoubleNear(0.25 - 4, 1e-9)));
  };
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    expect(MakeCube(kind, Id3(4, 3, 3)), 3, 1);
  }
  expect(MakeCube("tetrahedra", Id3(3)), 3, 2);
  expect(trials::MakeGrid({4, 4, 1}), 2, 1);
}

}  // namespace vizlet::test
