#include <vizlet/cont/array/ArrayRange.h>

#include <cmath>
#include <random>

#include <gtest/gtest.h>

namespace vizlet::test {

TEST(ComputeRanges, AgreesWithAPlainLoopForAnyWidthAndLength) {
  std::mt19937 random(5);
  for (const IdComponent width : {1, 3, 7, 96, 100, 200}) {
    for (const int length : {0, 1, 33, width < 9 ? 9000 : 50}) {
      std::vector<Float32> numbers(static_cast<std::size_t>(width * length));
      std::vector<Range> wanted(static_cast<std::size_t>(width));
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::array kinds{static_cast<Float32>(random()) - 2e9F, NAN, INFINITY, -INFINITY};
        numbers[i] = kinds[random() % kinds.size()];
        if (std::isfinite(numbers[i])) wanted[i % wanted.size()].Include(numbers[i]);
      }
      const auto array = cont::make_ArrayHandleMove(std::move(numbers));
      EXPECT_EQ(cont::ComputeRanges({cont::ScalarType::Float32, width, array.GetStorage().GetBuffer()}),
                wanted)
          << width << " by " << length;
    }
  }
}

}  // namespace vizlet::test
