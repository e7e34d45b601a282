#pragma once

#include <vizlet/core/VecTraits.h>

namespace vizlet {

/// The floating-point type in which mathematics on `T` is done: `Float32` for itself and for integers
/// that it holds exactly, `Float64` for the rest.
template <typename T, typename Component = typename VecTraits<T>::BaseComponentType>
using RealFor =
    std::conditional_t<std::is_same_v<Component, Float32> || (sizeof(Component) < 4), Float32, Float64>;

// Pi and its parts: `Pi_4` is a quarter of it. Those that end in `f` are in single precision.
// clang-format off
template <typename T = Float64> VIZLET_EXEC constexpr RealFor<T> Pi() { return static_cast<RealFor<T>>(3.14159265358979323846); }
template <typename T = Float64> VIZLET_EXEC constexpr RealFor<T> TwoPi() { return static_cast<RealFor<T>>(2 * Pi()); }
template <typename T = Float64> VIZLET_EXEC constexpr RealFor<T> Pi_2() { return static_cast<RealFor<T>>(Pi() / 2); }
template <typename T = Float64> VIZLET_EXEC constexpr RealFor<T> Pi_3() { return static_cast<RealFor<T>>(1.04719755119659774615); }
template <typename T = Float64> VIZLET_EXEC constexpr RealFor<T> Pi_4() { return static_cast<RealFor<T>>(Pi() / 4); }
template <typename T = Float64> VIZLET_EXEC constexpr RealFor<T> Pi_180() { return static_cast<RealFor<T>>(Pi() / 180); }
VIZLET_EXEC constexpr Float32 Pif() { return Pi<Float32>(); }
VIZLET_EXEC constexpr Float32 TwoPif() { return TwoPi<Float32>(); }
VIZLET_EXEC constexpr Float32 Pi_2f() { return Pi_2<Float32>(); }
VIZLET_EXEC constexpr Float32 Pi_3f() { return Pi_3<Float32>(); }
VIZLET_EXEC constexpr Float32 Pi_4f() { return Pi_4<Float32>(); }
VIZLET_EXEC constexpr Float32 Pi_180f() { return Pi_180<Float32>(); }

// The special values, as a number or in every component of a `Vec`. `Epsilon` is a tolerance for
// comparing results, far above the spacing of the numbers.
template <typename T> VIZLET_EXEC constexpr T Nan() { return T(static_cast<RealFor<T>>(__builtin_nan(""))); }
template <typename T> VIZLET_EXEC constexpr T Infinity() { return T(static_cast<RealFor<T>>(__builtin_inf())); }
template <typename T> VIZLET_EXEC constexpr T NegativeInfinity() { return -Infinity<T>(); }
template <typename T> VIZLET_EXEC constexpr T Epsilon() { return T(static_cast<RealFor<T>>(sizeof(RealFor<T>) == 4 ? 1e-5 : 1e-9)); }
VIZLET_EXEC constexpr Float32 Nan32() { return Nan<Float32>(); }
VIZLET_EXEC constexpr Float64 Nan64() { return Nan<Float64>(); }
VIZLET_EXEC constexpr Float32 Infinity32() { return Infinity<Float32>(); }
VIZLET_EXEC constexpr Float64 Infinity64() { return Infinity<Float64>(); }
VIZLET_EXEC constexpr Float32 NegativeInfinity32() { return NegativeInfinity<Float32>(); }
VIZLET_EXEC constexpr Float64 NegativeInfinity64() { return NegativeInfinity<Float64>(); }
VIZLET_EXEC constexpr Float32 Epsilon32() { return Epsilon<Float32>(); }
VIZLET_EXEC constexpr Float64 Epsilon64() { return Epsilon<Float64>(); }
// clang-format on

}  // namespace vizlet
