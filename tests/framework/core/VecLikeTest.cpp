#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>

#include <vizlet/core/Eigensystem.h>
#include <vizlet/core/VecVariable.h>
#include <vizlet/exec/VecFromPortal.h>

namespace vizlet::test::vec_like {

using testing::ElementsAre;

/// Has no addresses to refer to, so that writing goes through `Set`.
struct Halved {
  using ValueType = Float64;
  Float64* Halves;
  Id GetNumberOfValues() const { return 3; }
  Float64 Get(Id index) const { return 2 * Halves[index]; }
  void Set(Id index, Float64 value) const { Halves[index] = value / 2; }
};

template <VecLike V>
std::vector<Float64> Listed(const V& vec) {
  std::vector<Float64> list;
  for (const Float64 component : vec) list.push_back(component);
  return list;
}

TEST(VecLike, RangeForReadsAndWritesWhereIndexingDoes) {
  Float64 numbers[] = {1, 2, 3};
  const exec::ArrayPortalBasic<Float64> portal(numbers, 3);
  for (Float64& value : VecFromPortalPermute(Id2(2, 0), portal)) value *= 10;
  EXPECT_THAT(numbers, ElementsAre(10, 2, 30));
  for (auto& value : VecFromPortal(Halved{numbers}, 2, 1)) value += 2;
  EXPECT_THAT(numbers, ElementsAre(10, 3, 31));

  const VecFromPortal all(portal, 3);
  EXPECT_EQ(std::accumulate(begin(all), end(all), 0.0), 44);
  EXPECT_EQ(*std::ranges::min_element(all), 3);
  VecVariable<Float64, 8> sorted(all);
  std::ranges::sort(sorted);
  EXPECT_THAT(Listed(sorted), ElementsAre(3, 10, 31));
  EXPECT_THAT(Listed(VecFromPortal(portal, 0)), ElementsAre());
  EXPECT_EQ(ReduceSum(VecFromPortal(portal, 0, 3)), 0);
}

TEST(VecLike, TwoPrecisionsMeetInTheFiner) {
  const Vec3f_32 single(1, 2, 4);
  const Vec3f_64 tiny(1e-12, 0, 0);
  EXPECT_EQ(single + tiny, Vec3f_64(1 + 1e-12, 2, 4));
  EXPECT_EQ(tiny - single, Vec3f_64(1e-12 - 1, -2, -4));
  EXPECT_EQ(Id3(2, 3, 4) * single / Vec3f_64(2), Vec3f_64(1, 3, 8));
  EXPECT_EQ(Cross(tiny, single), Vec3f_64(0, -4e-12, 2e-12));
  EXPECT_EQ(Lerp(single, tiny, 0.5), Vec3f_64(0.5 + 0.5e-12, 1, 2));
  EXPECT_EQ(Min(single, Vec3f_64(3)), Vec3f_64(1, 2, 3));
  EXPECT_TRUE(single == make_Vec(1, 2, 4) && Vec3f_32(0.1F) == Vec3f_64(0.1) && single != Vec3f_64(1, 2, 5));
  static_assert(std::is_same_v<decltype(0.5 * single), Vec3f_32>, "scaling keeps the type, as in Viskores");
}

TEST(VecLike, ArithmeticNeedsNoFixedLength) {
  Float64 numbers[] = {3, 0, -4, 1, 1, 1};
  const exec::ArrayPortalBasic<Float64> portal(numbers, 6);
  const VecFromPortal a(portal, 3);
  VecFromPortal b(portal, 3, 3);
  EXPECT_THAT(Listed(2 * a - b / 2), ElementsAre(5.5, -0.5, -8.5));
  EXPECT_THAT(Listed(Max(-a, b) + Sqrt(Abs(a * a))), ElementsAre(4, 1, 8));
  EXPECT_THAT(Listed(Lerp(a, b, 0.5)), ElementsAre(2, 0.5, -1.5));
  EXPECT_DOUBLE_EQ(Normal(a)[2], -0.8);
  EXPECT_EQ(Magnitude(a + a), 10);
  EXPECT_EQ(Cross(a, b), Vec3f_64(4, -7, 3));
  EXPECT_EQ(Vec3f_32(1) + VecFromPortal(portal, 1), Vec3f_64(4, 1, 1)) << "what one lacks counts as 0";
  b += a;
  b *= 2;
  EXPECT_THAT(numbers, ElementsAre(3, 0, -4, 8, 2, -6));
}

TEST(VecLike, MatricesFollowTheirFormulas) {
  const Matrix3f_64 g = MatrixFromComponents(Vec<Float32, 9>(1, 2, 3, 4, 5, 6, 7, 8, 10));
  EXPECT_EQ((g + MatrixTranspose(g)) / 2, MatrixFromComponents(Vec<Float64, 6>(1, 5, 10, 3, 7, 5)));
  EXPECT_EQ((2 * g - g * 3)(1, 2), -6);
  EXPECT_EQ(MatrixTrace(g * g), 30 + 81 + 169);
  EXPECT_EQ(g * Vec3f_32(1, 0, -1), Vec3f_64(-2, -2, -3));
  EXPECT_EQ(Vec3f_32(1, 0, -1) * g, Vec3f_64(-6, -6, -7));
  EXPECT_EQ(MatrixOuterProduct(Id2(1, 2), Id3(3, 4, 5))[1], Id3(6, 8, 10));

  // Its symmetric part has the block [[2, 1], [1, 2]].
  Matrix3f_32 skewed(MatrixFromComponents(Vec<Float64, 9>(2, 3, 0, -1, 2, 0, 0, 0, -5)));
  const Eigensystem system = SolveEigensystem(skewed);
  EXPECT_LT(Magnitude(system.Values - Vec3f_64(3, 1, -5)), 1e-14);
  EXPECT_NEAR(Abs(Dot(system.Vectors[0], Vec3f_64(1, 1, 0))), Sqrt(2.0), 1e-14);
  skewed(0, 1) = Infinity32();
  EXPECT_TRUE(IsNan(SolveEigensystem(skewed).Values[2]));
}

}  // namespace vizlet::test::vec_like
