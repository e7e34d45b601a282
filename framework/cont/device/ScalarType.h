#pragma once

#include <string_view>
#include <type_traits>

#include <vizlet/cont/device/Error.h>

namespace vizlet::cont {

/// The type of each component of a field. A bit is stored as a `bool`. `Other` is a type of the
/// user's own, which an array can hold but a field cannot.
enum class ScalarType : UInt8 {
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float32,
  Float64,
  Bit,
  String,
  Other
};

/// The `ScalarType` of a C++ type. Integers are told apart by size and sign alone.
template <typename T>
constexpr ScalarType ScalarTypeOf() {
  if constexpr (std::is_same_v<T, bool>) {
    return ScalarType::Bit;
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
    return static_cast<ScalarType>(2 * __builtin_ctz(sizeof(T)) + (std::is_signed_v<T> ? 0 : 1));
  } else if constexpr (std::is_same_v<T, Float32>) {
    return ScalarType::Float32;
  } else {
    return std::is_same_v<T, Float64> ? ScalarType::Float64 : ScalarType::Other;
  }
}

constexpr bool IsFloatingPoint(ScalarType type) {
  return type == ScalarType::Float32 || type == ScalarType::Float64;
}
/// True for numbers and bits.
constexpr bool IsNumeric(ScalarType type) { return type <= ScalarType::Bit; }

/// A value as a field of this type would hold it, so that 0.1 equals a single-precision 0.1. Only `Float32`
/// rounds.
VIZLET_EXPORT Float64 RoundLike(ScalarType type, Float64 value);

/// "int8" to "uint64", "float32", "float64", "bit", "string" or "other".
VIZLET_EXPORT std::string_view GetName(ScalarType type);

/// Calls `function(T{})` with the C++ type of a numeric `type`, and throws `ErrorBadType` for any other.
template <typename Function>
requires std::is_invocable_v<Function, Float32>
decltype(auto) CallWithScalarType(ScalarType type, Function&& function) {
  switch (type) {
    // clang-format off
    case ScalarType::Int8: return function(Int8{});
    case ScalarType::UInt8: return function(UInt8{});
    case ScalarType::Int16: return function(Int16{});
    case ScalarType::UInt16: return function(UInt16{});
    case ScalarType::Int32: return function(Int32{});
    case ScalarType::UInt32: return function(UInt32{});
    case ScalarType::Int64: return function(Int64{});
    case ScalarType::UInt64: return function(UInt64{});
    case ScalarType::Float32: return function(Float32{});
    case ScalarType::Float64: return function(Float64{});
    case ScalarType::Bit: return function(bool{});
    default: throw ErrorBadType("numbers are needed, but the array holds " + std::string(GetName(type)) + " values");
      // clang-format on
  }
}

/// The bytes that one component of a numeric type takes.
VIZLET_EXPORT std::size_t GetSize(ScalarType type);

}  // namespace vizlet::cont
