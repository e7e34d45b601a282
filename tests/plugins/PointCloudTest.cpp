#include <random>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::point_cloud {

cont::DataSet CloudOf(const std::vector<Vec3f_64>& points) {
  cont::CellSetSingleType<> vertices;
  vertices.Fill(std::ssize(points), CELL_SHAPE_VERTEX, 1, cont::ArrayHandleIndex(std::ssize(points)));
  return {vertices, {"points", cont::make_ArrayHandle(points, CopyFlag::On)}};
}

std::vector<Vec3f_64> OnASphere(std::size_t count) {
  std::mt19937 random(11);
  std::normal_distribution<Float64> draw;
  std::vector<Vec3f_64> points(count);
  for (Vec3f_64& point : points) point = Normal(Vec3f_64{draw(random), draw(random), draw(random)});
  return points;
}

TEST(PointCloud, SpacingAgreesWithASearchOfAllPairs) {
  const std::vector<Vec3f_64> points = OnASphere(300);
  const auto spacing = ValuesOf(Filtered("point-spacing", {{"k", "5"}}, CloudOf(points))
                                    .GetField("spacing")
                                    .GetData()
                                    .GetComponents<Float64>());
  for (std::size_t own = 0; own < points.size(); ++own) {
    std::vector<Float64> distances(points.size());
    std::ranges::transform(points, distances.begin(),
                           [&](const Vec3f_64& other) { return Magnitude(other - points[own]); });
    std::ranges::partial_sort(distances, distances.begin() + 6);
    ASSERT_NEAR(spacing[own], (distances[1] + distances[2] + distances[3] + distances[4] + distances[5]) / 5,
                1e-14)
        << own;
  }
}

TEST(PointCloud, TooFewRepeatedOrLostPointsHaveWhatNeighboursThereAre) {
  const cont::DataSet cloud = CloudOf({{0, 0, 0}, {0, 0, 0}, {Nan64(), 0, 0}, {4, 0, 0}});
  EXPECT_THAT(
      ValuesOf(Filtered("point-spacing", {}, cloud).GetField("spacing").GetData().GetComponents<Float64>()),
      testing::ElementsAre(2, 2, 0, 4));
  EXPECT_EQ(Filtered("estimate-normals", {}, CloudOf({})).GetField("normals").GetNumberOfValues(), 0);
}

TEST(PointCloud, ASpheresNormalsPointOutwardsAndAPlanesAllOneWay) {
  const auto normalsOf = [](const std::vector<Vec3f_64>& points) {
    return ValuesOf(Filtered("estimate-normals", {}, CloudOf(points))
                        .GetField("normals")
                        .GetData()
                        .AsArrayHandle<cont::ArrayHandle<Vec3f_32>>());
  };
  std::vector<Vec3f_64> points = OnASphere(3000);
  const std::vector<Vec3f_32> normals = normalsOf(points);
  for (std::size_t i = 0; i < points.size(); ++i) ASSERT_GT(Dot(Vec3f_64(normals[i]), points[i]), 0.99) << i;
  for (Vec3f_64& point : points) point[2] = 0.75 * point[0];
  for (const Vec3f_32& normal : normalsOf(points))
    ASSERT_LT(Magnitude(normal - Vec3f_32(-0.6, 0, 0.8)), 1e-6);
}

TEST(PointCloud, SmoothingAveragesFieldsInTheirTypeAndLeavesIds) {
  cont::DataSet cloud = CloudOf({{0, 0, 0}, {1, 0, 0}, {3, 0, 0}, {7, 0, 0}});
  cloud.AddPointField("flow", std::vector<Vec2f_32>{{0, 1}, {2, 1}, {6, 1}, {10, 3}});
  cloud.AddPointField("count", std::vector<UInt8>{0, 3, 250, 255});
  cloud.AddPointField("NodeId", std::vector<Int32>{5, 6, 7, 8});
  const cont::DataSet smooth = Filtered("smooth-fields", {{"k", "1"}}, cloud);
  EXPECT_THAT(ValuesOf(smooth.GetField("flow").GetData().GetComponents<Float32>()),
              testing::ElementsAre(1, 1, 1, 1, 4, 1, 8, 2));
  EXPECT_THAT(ValuesOf(smooth.GetField("count").GetData().GetComponents<UInt8>()),
              testing::ElementsAre(2, 2, 127, 253));
  EXPECT_THAT(ValuesOf(smooth.GetField("NodeId").GetData().GetComponents<Int32>()),
              testing::ElementsAre(5, 6, 7, 8));
}

}  // namespace vizlet::test::point_cloud
