#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <vizlet/core/Config.h>

namespace vizlet {

using Int8 = std::int8_t;
using UInt8 = std::uint8_t;
using Int16 = std::int16_t;
using UInt16 = std::uint16_t;
using Int32 = std::int32_t;
using UInt32 = std::uint32_t;
using Int64 = std::int64_t;
using UInt64 = std::uint64_t;
using Float32 = float;
using Float64 = double;

/// Indexes the values of an array, or the points or cells of a mesh.
using Id = Int64;
/// Indexes something short: the components of a `Vec`, or the points of one cell.
using IdComponent = Int32;
/// The floating-point type to use where nothing asks for another.
using FloatDefault = Float32;
/// The word in which a `BitField` is read when no other is named.
using WordTypeDefault = UInt32;

/// Says whether values are copied (or, on resizing, kept).
enum class CopyFlag { Off, On };

/// A built-in integer or floating-point type.
template <typename T>
concept Arithmetic = std::is_arithmetic_v<T>;

}  // namespace vizlet
