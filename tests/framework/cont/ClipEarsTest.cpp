#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include <vizlet/cont/ClipEars.h>
#include <vizlet/core/MathConstants.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::test::ears {

using Outline = std::vector<Vec2f_64>;

Float64 AreaOf(const Outline& corners) {
  Float64 twice = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const Vec2f_64 a = corners[i - 1] - corners[0];
    const Vec2f_64 b = corners[i] - corners[0];
    twice += a[0] * b[1] - a[1] * b[0];
  }
  return twice / 2;
}

/// Triangles that are all wound like the polygon, and add up to its area, cover it once.
void ExpectCovered(Outline corners, bool allowsFlat = false) {
  for (int trial = 0; trial < 2; ++trial) {
    const std::vector<Id3> triangles = cont::ClipEars(corners);
    ASSERT_EQ(triangles.size(), corners.size() - 2);
    const Float64 whole = AreaOf(corners);
    Float64 sum = 0;
    Float64 least = 1;
    for (const Id3& own : triangles) {
      const Vec2f_64* at = corners.data();
      const Float64 share = AreaOf({at[own[0]], at[own[1]], at[own[2]]}) / whole;
      sum += Abs(share);
      least = Min(least, share);
    }
    EXPECT_NEAR(sum, 1, 1e-9);
    EXPECT_GT(least, allowsFlat ? -1e-18 : 0);
    std::ranges::reverse(corners);
  }
}

Vec2f_64 Polar(Float64 radius, Float64 angle) { return {radius * Cos(angle), radius * Sin(angle)}; }

TEST(ClipEars, CoversSpiralsStarsAndCombsOfAnySize) {
  for (const int count : {12, 200, 50000}) {
    SCOPED_TRACE(count);
    std::mt19937 random(1);
    Outline spiral(static_cast<std::size_t>(2 * count));
    Outline star;
    Outline comb{Vec2f_64(count, -1), {0, -1}};
    for (int i = 0; i < count; ++i) {
      const Float64 angle = i * (count < 1000 ? 0.5 : 0.01);
      spiral.begin()[i] = Polar(5 + angle, angle);
      spiral.rbegin()[i] = Polar(2 + angle, angle);
      star.push_back(Polar(std::uniform_real_distribution(0.1, 1.0)(random), 2 * Pi() * i / count));
      if (const Float64 x = i; i % 2 == 0)
        comb.insert(comb.end(), {{x, 9}, {x + 1, 9}, {x + 1, 0}, {x + 2, 0}});
    }
    for (const Outline& outline : {spiral, star, comb}) ExpectCovered(outline);
  }
}

TEST(ClipEars, CoversAPlateWithSlitsToItsHoles) {
  for (const int holes : {1, 10000}) {
    Outline plate{{3.0 * holes, 3}, {0, 3}, {0, 0}};
    for (int hole = 0; hole < holes; ++hole) {
      const Float64 x = 3 * hole + 1;
      plate.insert(plate.end(), {{x, 0}, {x, 1}, {x, 2}, {x + 1, 2}, {x + 1, 1}, {x, 1}, {x, 0}, {x + 2, 0}});
    }
    ExpectCovered(plate);
    for (std::size_t i = 0; i < 8; i += 3)
      plate.insert(plate.begin() + static_cast<Id>(i), Vec2f_64(plate[i]));
    ExpectCovered(plate, true);
  }
}

TEST(ClipEars, GivesEveryCornerOfATangleItsTriangle) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 20; ++trial) {
    Outline tangle(150);
    for (Vec2f_64& corner : tangle) corner = Vec2f_64(Vec<UInt64, 2>(random() % 9, random() % 9));
    EXPECT_EQ(cont::ClipEars(tangle).size(), tangle.size() - 2);
  }
}

}  // namespace vizlet::test::ears
