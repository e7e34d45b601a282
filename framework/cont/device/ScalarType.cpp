#include <vizlet/cont/device/ScalarType.h>

#include <array>
#include <cmath>
#include <limits>

namespace vizlet::cont {

std::string_view GetName(ScalarType type) {
  constexpr std::array names{"int8",   "uint8",   "int16",   "uint16", "int32",  "uint32", "int64",
                             "uint64", "float32", "float64", "bit",    "string", "other"};
  return names.at(static_cast<std::size_t>(type));
}

std::size_t GetSize(ScalarType type) {
  return CallWithScalarType(type, [](auto zero) { return sizeof(zero); });
}

Float64 RoundLike(ScalarType type, Float64 value) {
  const bool rounds = type == ScalarType::Float32 && std::abs(value) <= std::numeric_limits<Float32>::max();
  return rounds ? static_cast<Float32>(value) : value;
}

}  // namespace vizlet::cont
