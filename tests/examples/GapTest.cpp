#include <gmock/gmock.h>

#include "examples/Examples.h"
#include "support/Cubes.h"
#include "support/Meshes.h"

namespace vizlet::test {

TEST(GapExample, AndTheBuiltInDistanceGiveTheHeightAboveAFloor) {
  const cont::DataSet floor =
      MakeMesh({{-9, -9, -3}, {9, -9, -3}, {0, 9, -3}}, {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}});
  for (const std::string& kind : CubeKinds) {
    const cont::DataSet cube =
        WithField(MakeCube(kind, Id3(3)), "height", [](const Vec3f_64& at) { return at[2] + 3; });
    for (const char* filter : {"gap", "distance"}) {
      EXPECT_THAT(NumbersOf(RunExample(filter, {{"to", "floor"}}, cube, floor).Leaf->GetPointField(filter)),
                  testing::Pointwise(testing::DoubleNear(1e-14), NumbersOf(cube.GetField("height"))))
          << filter << " on " << kind;
    }
  }
  EXPECT_THAT(
      [&] {
        RunExample("distance", {{"to", "void"}}, floor, MakeMesh({}, {}));
      },
      testing::ThrowsMessage<cont::Error>(testing::HasSubstr("to=void has nothing to measure to")));
}

}  // namespace vizlet::test
