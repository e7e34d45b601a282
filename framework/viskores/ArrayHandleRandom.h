// Read-only arrays of random numbers. Each value is worked out from its index and the seed, by ten rounds of
// the counter-based generator Philox 2x32, so it is the same on every device and at every reading.
#pragma once

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/core/Math.h>

namespace vizlet::cont {

namespace detail {

/// A seed from the operating system.
VIZLET_EXPORT UInt32 DrawSeed();

struct RandomBits {
  UInt32 Seed = 0;

  VIZLET_EXEC UInt64 operator()(Id index) const {
    auto bits = static_cast<UInt64>(index);
    for (UInt32 round = 0; round < 10; ++round) {
      const UInt64 product = (bits & 0xffffffff) * 0xD256D193;
      const UInt32 key = Seed + round * 0x9E3779B9;
      bits = product << 32 | ((product ^ bits) >> 32 ^ key);
    }
    return bits;
  }
};

template <std::floating_point T>
struct RandomReal {
  /// How many values lie evenly in `[0, 1)`, each exactly a `T`.
  static constexpr UInt64 Steps = UInt64{1} << std::numeric_limits<T>::digits;

  UInt32 Seed = 0;

  VIZLET_EXEC T operator()(Id index) const {
    return static_cast<T>(RandomBits{Seed}(index) % Steps) / static_cast<T>(Steps);
  }
};

/// The method of Box and Muller. The angle goes round twice, so that a seed gives the numbers that it gives
/// in Viskores.
template <std::floating_point T>
struct RandomNormal {
  UInt32 Seed = 0;

  VIZLET_EXEC T operator()(Id index) const {
    const T aboveZero = Max(RandomReal<T>{Seed}(index), 1 / static_cast<T>(RandomReal<T>::Steps));
    return Sqrt(-2 * Log(aboveZero)) * Cos(2 * TwoPi<T>() * RandomReal<T>{~Seed}(index));
  }
};

template <typename Generator>
class RandomArray : public ArrayHandleImplicit<Generator> {
public:
  using SeedType = Vec<UInt32, 1>;

  RandomArray() = default;
  RandomArray(const typename RandomArray::ArrayHandle& array) : ArrayHandleImplicit<Generator>(array) {}
  explicit RandomArray(Id count, SeedType seed = SeedType(DrawSeed()))
      : ArrayHandleImplicit<Generator>(Generator{seed[0]}, count) {}
};

}  // namespace detail

/// 64 random bits at each index.
struct ArrayHandleRandomUniformBits : detail::RandomArray<detail::RandomBits> {
  using RandomArray::RandomArray;
};

/// Numbers spread evenly over `[0, 1)`.
template <std::floating_point T = Float64>
struct ArrayHandleRandomUniformReal : detail::RandomArray<detail::RandomReal<T>> {
  using detail::RandomArray<detail::RandomReal<T>>::RandomArray;
};

/// Normally distributed numbers, with a mean of 0 and a standard deviation of 1.
template <std::floating_point T = Float64>
struct ArrayHandleRandomStandardNormal : detail::RandomArray<detail::RandomNormal<T>> {
  using detail::RandomArray<detail::RandomNormal<T>>::RandomArray;
};

}  // namespace vizlet::cont
