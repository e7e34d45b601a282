#include <array>
#include <bit>

#include <gtest/gtest.h>

#include <vizlet/core/Lanes.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::test::lanes {

TEST(Lanes, EachLaneGetsTheBitsThatItWouldGetAlone) {
  const std::array<Vec3f_64, 4> ways{Vec3f_64(0.1, 0.7, -3), Vec3f_64(-0.0, 0, 0), Vec3f_64(1e150, 1e-300, 7),
                                     Vec3f_64(1.0 / 3, -2.0 / 7, 5)};
  const auto way = [&](IdComponent lane, IdComponent shift) {
    return ways[static_cast<std::size_t>((lane + shift) % 4)];
  };
  const auto gather = [&](IdComponent shift) {
    Lanes3 all;
    for (IdComponent axis = 0; axis < 3; ++axis)
      all[axis] = Lanes::Generate([&](IdComponent lane) { return way(lane, shift)[axis]; });
    return all;
  };
  const Lanes found = Dot(PlainCross(gather(0), gather(2)) * Lanes(0.3), gather(1) - gather(3)) / Lanes(-11);
  for (IdComponent lane = 0; lane < Lanes::Count; ++lane) {
    const Float64 alone =
        Dot(PlainCross(way(lane, 0), way(lane, 2)) * 0.3, way(lane, 1) - way(lane, 3)) / -11;
    EXPECT_EQ(std::bit_cast<UInt64>(found[lane]), std::bit_cast<UInt64>(alone)) << lane;
  }
}

TEST(Lanes, EachLaneChoosesForItselfAndANanIsNotGreater) {
  const Vec4f_64 values(2, 1, Nan64(), -Infinity64());
  const Lanes chosen = IfGreater(Lanes::Generate([&](IdComponent lane) { return values[lane]; }), Lanes(1),
                                 Lanes(5), Lanes(6));
  for (IdComponent lane = 0; lane < Lanes::Count; ++lane) EXPECT_EQ(chosen[lane], lane == 0 ? 5 : 6);
}

}  // namespace vizlet::test::lanes
