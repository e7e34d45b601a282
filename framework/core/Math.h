#pragma once

#include <cmath>

#include <vizlet/core/MathConstants.h>

namespace vizlet {

namespace detail {

template <typename T, typename Function>
VIZLET_EXEC auto MapReal(const T& x, const Function& function) {
  if constexpr (StaticVecLike<T>) {
    Vec<decltype(MapReal(x[0], function)), T::NUM_COMPONENTS> result{};
    for (IdComponent i = 0; i < T::NUM_COMPONENTS; ++i) result[i] = MapReal(x[i], function);
    return result;
  } else if constexpr (VecLike<T>) {
    return MapComponents(x, [function](const auto& component) { return MapReal(component, function); });
  } else {
    return function(static_cast<RealFor<T>>(x));
  }
}

}  // namespace detail

// The functions of <cmath>, on a number or on each component of a `Vec`.
// clang-format off
template <typename T> VIZLET_EXEC auto Sin(const T& x) { return detail::MapReal(x, [](auto v) { return std::sin(v); }); }
template <typename T> VIZLET_EXEC auto Cos(const T& x) { return detail::MapReal(x, [](auto v) { return std::cos(v); }); }
template <typename T> VIZLET_EXEC auto Tan(const T& x) { return detail::MapReal(x, [](auto v) { return std::tan(v); }); }
template <typename T> VIZLET_EXEC auto ASin(const T& x) { return detail::MapReal(x, [](auto v) { return std::asin(v); }); }
template <typename T> VIZLET_EXEC auto ACos(const T& x) { return detail::MapReal(x, [](auto v) { return std::acos(v); }); }
template <typename T> VIZLET_EXEC auto ATan(const T& x) { return detail::MapReal(x, [](auto v) { return std::atan(v); }); }
template <typename T> VIZLET_EXEC auto SinH(const T& x) { return detail::MapReal(x, [](auto v) { return std::sinh(v); }); }
template <typename T> VIZLET_EXEC auto CosH(const T& x) { return detail::MapReal(x, [](auto v) { return std::cosh(v); }); }
template <typename T> VIZLET_EXEC auto TanH(const T& x) { return detail::MapReal(x, [](auto v) { return std::tanh(v); }); }
template <typename T> VIZLET_EXEC auto ASinH(const T& x) { return detail::MapReal(x, [](auto v) { return std::asinh(v); }); }
template <typename T> VIZLET_EXEC auto ACosH(const T& x) { return detail::MapReal(x, [](auto v) { return std::acosh(v); }); }
template <typename T> VIZLET_EXEC auto ATanH(const T& x) { return detail::MapReal(x, [](auto v) { return std::atanh(v); }); }
template <typename T> VIZLET_EXEC auto Sqrt(const T& x) { return detail::MapReal(x, [](auto v) { return std::sqrt(v); }); }
template <typename T> VIZLET_EXEC auto Cbrt(const T& x) { return detail::MapReal(x, [](auto v) { return std::cbrt(v); }); }
template <typename T> VIZLET_EXEC auto Exp(const T& x) { return detail::MapReal(x, [](auto v) { return std::exp(v); }); }
template <typename T> VIZLET_EXEC auto Exp2(const T& x) { return detail::MapReal(x, [](auto v) { return std::exp2(v); }); }
template <typename T> VIZLET_EXEC auto ExpM1(const T& x) { return detail::MapReal(x, [](auto v) { return std::expm1(v); }); }
template <typename T> VIZLET_EXEC auto Log(const T& x) { return detail::MapReal(x, [](auto v) { return std::log(v); }); }
template <typename T> VIZLET_EXEC auto Log2(const T& x) { return detail::MapReal(x, [](auto v) { return std::log2(v); }); }
template <typename T> VIZLET_EXEC auto Log10(const T& x) { return detail::MapReal(x, [](auto v) { return std::log10(v); }); }
template <typename T> VIZLET_EXEC auto Log1P(const T& x) { return detail::MapReal(x, [](auto v) { return std::log1p(v); }); }
template <typename T> VIZLET_EXEC auto Ceil(const T& x) { return detail::MapReal(x, [](auto v) { return std::ceil(v); }); }
template <typename T> VIZLET_EXEC auto Floor(const T& x) { return detail::MapReal(x, [](auto v) { return std::floor(v); }); }
template <typename T> VIZLET_EXEC auto Round(const T& x) { return detail::MapReal(x, [](auto v) { return std::round(v); }); }
// clang-format on

/// `1 / Sqrt(x)`.
template <typename T>
VIZLET_EXEC auto RSqrt(const T& x) {
  return detail::MapReal(x, [](auto v) { return 1 / std::sqrt(v); });
}
/// `1 / Cbrt(x)`.
template <typename T>
VIZLET_EXEC auto RCbrt(const T& x) {
  return detail::MapReal(x, [](auto v) { return 1 / std::cbrt(v); });
}
/// Ten to the power of `x`.
template <typename T>
VIZLET_EXEC auto Exp10(const T& x) {
  return detail::MapReal(x, [](auto v) { return std::pow(decltype(v){10}, v); });
}

// The functions of two numbers, in the precision that their sum would have.
// clang-format off
template <Arithmetic T, Arithmetic U, typename R = RealFor<std::common_type_t<T, U>>>
VIZLET_EXEC R ATan2(T x, U y) { return std::atan2(static_cast<R>(x), static_cast<R>(y)); }
template <Arithmetic T, Arithmetic U, typename R = RealFor<std::common_type_t<T, U>>>
VIZLET_EXEC R Pow(T x, U y) { return std::pow(static_cast<R>(x), static_cast<R>(y)); }
template <Arithmetic T, Arithmetic U, typename R = RealFor<std::common_type_t<T, U>>>
VIZLET_EXEC R FMod(T x, U y) { return std::fmod(static_cast<R>(x), static_cast<R>(y)); }
template <Arithmetic T, Arithmetic U, typename R = RealFor<std::common_type_t<T, U>>>
VIZLET_EXEC R Remainder(T x, U y) { return std::remainder(static_cast<R>(x), static_cast<R>(y)); }
template <Arithmetic T, Arithmetic U, typename R = RealFor<std::common_type_t<T, U>>>
VIZLET_EXEC R CopySign(T x, U y) { return std::copysign(static_cast<R>(x), static_cast<R>(y)); }
// clang-format on

/// The magnitudes of `x` with the signs of `y`.
template <typename T, IdComponent N>
VIZLET_EXEC Vec<T, N> CopySign(Vec<T, N> x, const Vec<T, N>& y) {
  for (IdComponent i = 0; i < N; ++i) x[i] = static_cast<T>(CopySign(x[i], y[i]));
  return x;
}

/// `Remainder`, with the sign and at least the lowest three bits of the rounded quotient.
template <std::floating_point T, Arithmetic Quotient>
VIZLET_EXEC T RemainderQuotient(T numerator, T denominator, Quotient& quotient) {
  int bits = 0;
  const T remainder = std::remquo(numerator, denominator, &bits);
  quotient = static_cast<Quotient>(bits);
  return remainder;
}

/// The fraction of `x`; its whole part goes to `whole`.
template <std::floating_point T>
VIZLET_EXEC T ModF(T x, T& whole) {
  return std::modf(x, &whole);
}
/// The fraction in `[0.5, 1)` that gives `x` when it is scaled by two to the `exponent`.
template <std::floating_point T>
VIZLET_EXEC T Frexp(T x, Int32* exponent) {
  return std::frexp(x, exponent);
}
/// `x` times two to the `exponent`.
template <std::floating_point T>
VIZLET_EXEC T Ldexp(T x, Int32 exponent) {
  return std::ldexp(x, exponent);
}

/// What kind of number `x` is. Minus zero counts as negative.
template <Arithmetic T>
VIZLET_EXEC bool IsNan(T x) {
  return std::isnan(x);
}
template <Arithmetic T>
VIZLET_EXEC bool IsInf(T x) {
  return std::isinf(x);
}
template <Arithmetic T>
VIZLET_EXEC bool IsFinite(T x) {
  return std::isfinite(x);
}
template <Arithmetic T>
VIZLET_EXEC bool IsNegative(T x) {
  return std::signbit(x);
}
template <Arithmetic T>
VIZLET_EXEC Int32 SignBit(T x) {
  return IsNegative(x) ? 1 : 0;
}

/// The absolute value of a number, or of each component.
template <Arithmetic T>
VIZLET_EXEC auto Abs(T x) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::fabs(x);
  } else if constexpr (std::is_signed_v<T>) {
    return x < 0 ? -x : +x;
  } else {
    return +x;
  }
}
template <typename T, IdComponent N>
VIZLET_EXEC Vec<T, N> Abs(Vec<T, N> x) {
  for (IdComponent i = 0; i < N; ++i) x[i] = static_cast<T>(Abs(x[i]));
  return x;
}

template <detail::VariableVecLike V>
VIZLET_EXEC auto Abs(const V& x) {
  return detail::MapComponents(x, [](const auto& component) { return Abs(component); });
}

/// The lesser of two values; of two `Vec`-likes, the lesser of each component.
template <typename T>
requires(!detail::VariableVecLike<T>) VIZLET_EXEC constexpr T Min(const T& x, const T& y) {
  if constexpr (StaticVecLike<T>) {
    T least = x;
    for (IdComponent i = 0; i < T::NUM_COMPONENTS; ++i) least[i] = Min(x[i], y[i]);
    return least;
  } else {
    return y < x ? y : x;
  }
}
template <Arithmetic T, Arithmetic U>
requires(!std::is_same_v<T, U>) VIZLET_EXEC constexpr auto Min(T x, U y) {
  using Common = std::common_type_t<T, U>;
  return Min(static_cast<Common>(x), static_cast<Common>(y));
}
template <typename A, typename B>
requires detail::UnlikeVecs<A, B> VIZLET_EXEC constexpr auto Min(const A& a, const B& b) {
  return detail::Combine(a, b, [](const auto& x, const auto& y) { return Min(x, y); });
}

/// The greater of two values; of two `Vec`-likes, the greater of each component.
template <typename T>
requires(!detail::VariableVecLike<T>) VIZLET_EXEC constexpr T Max(const T& x, const T& y) {
  if constexpr (StaticVecLike<T>) {
    T greatest = x;
    for (IdComponent i = 0; i < T::NUM_COMPONENTS; ++i) greatest[i] = Max(x[i], y[i]);
    return greatest;
  } else {
    return x < y ? y : x;
  }
}
template <Arithmetic T, Arithmetic U>
requires(!std::is_same_v<T, U>) VIZLET_EXEC constexpr auto Max(T x, U y) {
  using Common = std::common_type_t<T, U>;
  return Max(static_cast<Common>(x), static_cast<Common>(y));
}
template <typename A, typename B>
requires detail::UnlikeVecs<A, B> VIZLET_EXEC constexpr auto Max(const A& a, const B& b) {
  return detail::Combine(a, b, [](const auto& x, const auto& y) { return Max(x, y); });
}

/// The nearest value to `x` between `low` and `high`.
template <typename T>
VIZLET_EXEC constexpr T Clamp(const T& x, const std::type_identity_t<T>& low,
                              const std::type_identity_t<T>& high) {
  return Min(Max(low, x), high);
}

/// `a * b - c * d` to within two units in the last place, however much cancels (Kahan's method).
template <std::floating_point T>
VIZLET_EXEC T DifferenceOfProducts(T a, T b, T c, T d) {
  const T rounded = c * d;
  return std::fma(a, b, -rounded) + std::fma(-c, d, rounded);
}

/// The real roots of `a x^2 + b x + c`, in rising order, or NaN where there are none. A single root is
/// given twice, and the zero polynomial gives 0.
template <std::floating_point T>
VIZLET_EXEC Vec<T, 2> QuadraticRoots(T a, T b, T c) {
  if (a == 0 && b == 0) return Vec<T, 2>(c == 0 ? T{0} : static_cast<T>(__builtin_nan("")));
  if (a == 0) return Vec<T, 2>(-c / b);
  // Adding terms of one sign loses nothing; the other root follows from the product of the two.
  const T half = (b + std::copysign(std::sqrt(DifferenceOfProducts(b, b, 4 * a, c)), b)) / -2;
  if (half == 0) return Vec<T, 2>(0);
  return {Min(half / a, c / half), Max(half / a, c / half)};
}

/// How many steps to the next representable number lead from `x` to `y`; the greatest `UInt64` unless
/// both are finite.
template <std::floating_point T>
VIZLET_EXEC UInt64 FloatDistance(T x, T y) {
  if (!IsFinite(x) || !IsFinite(y)) return ~UInt64{0};
  using Bits = std::conditional_t<sizeof(T) == 4, UInt32, UInt64>;
  const UInt64 fromZeroX = __builtin_bit_cast(Bits, Abs(x));
  const UInt64 fromZeroY = __builtin_bit_cast(Bits, Abs(y));
  if (IsNegative(x) != IsNegative(y)) return fromZeroX + fromZeroY;
  return Max(fromZeroX, fromZeroY) - Min(fromZeroX, fromZeroY);
}

/// The number of ones in `word`.
template <std::unsigned_integral Word>
VIZLET_EXEC Int32 CountSetBits(Word word) {
#if defined(__CUDA_ARCH__)
  return __popcll(word);
#else
  return __builtin_popcountll(word);
#endif
}

/// The place of the lowest one in `word`, counted from 0. There must be one.
template <std::unsigned_integral Word>
VIZLET_EXEC Int32 CountTrailingZeros(Word word) {
#if defined(__CUDA_ARCH__)
  return __ffsll(static_cast<long long>(word)) - 1;
#else
  return __builtin_ctzll(word);
#endif
}

/// The place of the lowest one in `word`, counted from 1; 0 if there is none.
template <std::unsigned_integral Word>
VIZLET_EXEC Int32 FindFirstSetBit(Word word) {
#if defined(__CUDA_ARCH__)
  return __ffsll(static_cast<long long>(word));
#else
  return __builtin_ffsll(static_cast<long long>(word));
#endif
}

}  // namespace vizlet
