#include "support/BuiltInFilters.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"
#include "support/Rearranged.h"

namespace vizlet::test::smoothing {

TEST(Smooth, LowersTheTipOfAFanOfManyTrianglesAlsoWhereEachHasItsOwnPoints) {
  constexpr Id count = 100;
  std::vector<Vec3f_64> points{{0, 0, 1}};
  std::vector<CellOf> cells;
  for (Id i = 0; i < count; ++i) {
    const Float64 angle = 2 * Pi() * static_cast<Float64>(i) / count;
    points.emplace_back(Cos(angle), Sin(angle), 0);
    cells.push_back({CELL_SHAPE_TRIANGLE, {0, 1 + i, 1 + (i + 1) % count}});
  }
  const cont::DataSet fan = MakeMesh(points, cells);
  for (const cont::DataSet& mesh : {fan, WithOwnPointsInEachCell(fan)}) {
    const cont::DataSet smoothed = Filtered("smooth", {{"iterations", "1"}, {"method", "laplace"}}, mesh);
    EXPECT_NEAR(smoothed.GetCoordinateSystem().GetBounds().Z.Max, 0.4, 1e-12);
  }
}

}  // namespace vizlet::test::smoothing
