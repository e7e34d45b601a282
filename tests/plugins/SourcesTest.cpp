#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Shell.h"

namespace vizlet::test::sources {

TEST(Sources, TheGyroidHasTheAreaOfThatMinimalSurface) {
  // 3.0917 for each unit cell, which the trigonometric form matches to within a thousandth.
  const cont::DataSet volume = Filtered("gyroid", {{"size", "33"}, {"periods", "1"}});
  EXPECT_NEAR(Shell(Filtered("contour", {{"values", "0"}}, volume)).Area, 3.0917, 0.01);
}

TEST(Sources, TheFlowConservesMassAndMomentum) {
  const cont::DataSet flow = Filtered("flow", {{"size", "40"}});
  const Id3 size = flow.GetCellSet().GetExtent().PointDimensions;
  const auto points = ValuesOf(flow.GetCoordinateSystem().GetPoints());
  const auto velocity =
      ValuesOf(flow.GetField("velocity").GetData().AsArrayHandle<cont::ArrayHandle<Vec3f_32>>());
  const auto pressure = ValuesOf(flow.GetField("pressure").GetData().GetComponents<Float32>());
  for (const Id3& ijk : {Id3(33, 23, 24), Id3(12, 28, 17)}) {  // Inside the vortex, and outside it.
    const auto at = [&](const Id3& step) {
      return static_cast<std::size_t>(exec::FlatIndex(ijk + step, size));
    };
    Float64 divergence = 0;
    Vec3f_64 force(0);
    for (IdComponent axis = 0; axis < 3; ++axis) {
      const Id3 step(axis == 0, axis == 1, axis == 2);
      const Float64 width = (points[at(step)] - points[at(-step)])[axis];
      const Vec3f_64 change = Vec3f_64(velocity[at(step)] - velocity[at(-step)]) / width;
      divergence += change[axis];
      force += change * velocity[at(Id3(0))][axis] +
               Vec3f_64(step) * (pressure[at(step)] - pressure[at(-step)]) / width;
    }
    EXPECT_NEAR(divergence, 0, 0.01) << ijk;
    EXPECT_NEAR(Magnitude(force), 0, 0.02) << ijk;
  }
}

TEST(Sources, TheBracketHasFourShapesThatFitAndTriplesItsLoadAtTheHole) {
  const cont::DataSet part = Filtered("bracket", {});
  EXPECT_EQ(part.GetCellSet().GetShapeCounts().size(), 4);
  EXPECT_NEAR(part.GetField("von Mises").GetRange().ReadPortal().Get(0).Max, 300, 1e-9);
  const Shell section(Filtered("contour", {{"field", "z"}, {"values", "0.7"}},
                               WithField(part, "z", [](auto point) { return point[2]; })));
  EXPECT_NEAR(section.Area, 90 * 60 - 32 * 100 * Sin(TwoPi() / 64), 1e-6);
  EXPECT_EQ(section.EulerCharacteristic, 0) << "a sheet with one hole and no crack";
}

}  // namespace vizlet::test::sources
