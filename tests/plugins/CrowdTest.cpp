#include <numeric>
#include <random>

#include "support/BuiltInFilters.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::crowd {

TEST(PointSpacing, IsThatOfAFullSearchWherePointsCoincide) {
  std::mt19937 random(3);
  std::vector<Vec3f_64> points(600);
  for (Vec3f_64& point : points) {
    for (IdComponent axis = 0; axis < 3; ++axis)
      point[axis] = random() % 8 < 6 ? 0 : static_cast<Float64>(random() % 3);
  }
  std::vector<Float64> wanted;
  for (const Vec3f_64& point : points) {
    std::vector<Float64> distances(points.size());
    std::ranges::transform(points, distances.begin(),
                           [&](const Vec3f_64& other) { return Magnitude(other - point); });
    std::ranges::sort(distances);
    wanted.push_back(std::accumulate(distances.begin(), distances.begin() + 21, 0.0) / 20);
  }
  EXPECT_THAT(NumbersOf(Filtered("point-spacing", {{"k", "20"}}, MakeMesh(points, {})).GetField("spacing")),
              testing::Pointwise(testing::DoubleNear(1e-12), wanted));
}

}  // namespace vizlet::test::crowd
