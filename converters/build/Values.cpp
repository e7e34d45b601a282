#include "converters/build/Values.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace vizlet::converters::detail {
namespace {

template <Arithmetic T>
T Load(const char* from, bool swap) {
  if constexpr (sizeof(T) == 1) {
    return static_cast<T>(*from);
  } else {
    std::conditional_t<sizeof(T) == 2, UInt16, std::conditional_t<sizeof(T) == 4, UInt32, UInt64>> word;
    std::memcpy(&word, from, sizeof(T));
    if constexpr (sizeof(T) == 2) return std::bit_cast<T>(swap ? __builtin_bswap16(word) : word);
    if constexpr (sizeof(T) == 4) return std::bit_cast<T>(swap ? __builtin_bswap32(word) : word);
    if constexpr (sizeof(T) == 8) return std::bit_cast<T>(swap ? __builtin_bswap64(word) : word);
  }
}

template <std::unsigned_integral Word>
void CopySwapped(const char* from, char* to, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const Word word = Load<Word>(from + i * sizeof(Word), true);
    std::memcpy(to + i * sizeof(Word), &word, sizeof(Word));
  }
}

template <std::integral To, Arithmetic From>
bool FitsIn(From value) {
  if constexpr (std::floating_point<From>) {
    return std::abs(value) < From{0x1p62} && value == std::trunc(value) &&
           std::in_range<To>(static_cast<Int64>(value));
  } else {
    return std::in_range<To>(+value);
  }
}

/// Copies integers in a loop without an exit, which vectorizes, and says whether they all fit.
template <std::integral To, std::integral From>
bool CopyIfAllFit(const char* from, To* to, std::size_t count) {
  constexpr bool areSigned = std::is_signed_v<From> && std::is_signed_v<To>;
  constexpr int bits = std::numeric_limits<To>::digits + (areSigned ? 1 : 0);
  // Counted from the least value, all that fit have only the low `bits`.
  constexpr auto least = static_cast<UInt64>(areSigned ? std::numeric_limits<To>::min() : 0);
  UInt64 used = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto value = +Load<From>(from + i * sizeof(From), false);
    used |= static_cast<UInt64>(value) - least;
    to[i] = static_cast<To>(value);
  }
  return static_cast<int>(std::bit_width(used)) <= bits;
}

template <std::integral To>
void CopyAs(const char* from, ScalarType stored, bool swap, char* bytes, std::size_t count) {
  cont::CallWithScalarType(stored, [=]<typename From>(From) {
    To* to = reinterpret_cast<To*>(bytes);
    if constexpr (std::integral<From>) {
      if (!swap && CopyIfAllFit<To, From>(from, to, count)) return;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const From value = Load<From>(from + i * sizeof(From), swap);
      if (!FitsIn<To>(value)) Fail("the value {} is out of range", +value);
      to[i] = static_cast<To>(value);  // NOLINT(bugprone-signed-char-misuse): Int8 is a number
    }
  });
}

}  // namespace

NewArray::NewArray(ScalarType type, Id count, Id components) {
  const cont::Buffer buffer;
  cont::Token token;
  buffer.Resize(count, GetSize(type) * AsSize(components), CopyFlag::Off, token);
  Bytes = static_cast<char*>(buffer.Write(cont::DeviceAdapterTagSerial{}, token));
  Array = {type, static_cast<IdComponent>(components), buffer};
}

std::string_view GetBytes(const UnknownArrayHandle& array) {
  const cont::Buffer buffer = array.GetBuffer();
  return {static_cast<const char*>(buffer.Lend().get()), buffer.GetNumberOfBytes()};
}

UnknownArrayHandle Regroup(const UnknownArrayHandle& array, Id components) {
  const auto width = static_cast<IdComponent>(components);
  if (IsNumeric(array.GetComponentType())) return {array.GetComponentType(), width, array.GetBuffer()};
  return UnknownArrayHandle({array.GetStrings().begin(), array.GetStrings().end()}, width);
}

ArrayHandleIndices AsIndices(const UnknownArrayHandle& array) {
  if (array.IsBaseComponentType<Int32>()) return array.GetComponents<Int32>();
  return array.GetComponents<Int64>();
}

UnknownArrayHandle AsArray(const ArrayHandleIndices& indices) {
  return {indices.IsNarrow() ? ScalarType::Int32 : ScalarType::Int64, 1, indices.GetBuffer()};
}

void CopyNumbers(const char* from, Stored stored, char* to, ScalarType type, Id count) {
  const std::size_t size = GetSize(stored.Type);
  const bool swap = stored.Order != std::endian::native && size > 1;
  if (type != stored.Type) {
    const auto copy = type == ScalarType::UInt8   ? CopyAs<UInt8>
                      : type == ScalarType::Int32 ? CopyAs<Int32>
                                                  : CopyAs<Int64>;
    copy(from, stored.Type, swap, to, AsSize(count));
  } else if (swap) {
    const auto copy = size == 2 ? CopySwapped<UInt16> : size == 4 ? CopySwapped<UInt32> : CopySwapped<UInt64>;
    copy(from, to, AsSize(count));
  } else if (from != to) {
    std::copy_n(from, AsSize(count) * size, to);
  }
}

UnknownArrayHandle UnpackBits(const char* bytes, Id count) {
  const NewArray bits(ScalarType::Bit, count);
  for (Id i = 0; i < count; ++i) bits.As<bool>()[i] = (bytes[i / 8] & 0x80 >> i % 8) != 0;
  return bits.Array;
}

std::vector<UInt8> PackBits(const UnknownArrayHandle& bits) {
  const std::string_view values = GetBytes(bits);
  std::vector<UInt8> bytes((values.size() + 7) / 8);
  for (std::size_t i = 0; i < values.size(); ++i)
    bytes[i / 8] |= static_cast<UInt8>(values[i] << (7 - i % 8));
  return bytes;
}

void AppendRun(std::vector<Run>& runs, std::size_t source, Id from, Id count) {
  if (count == 0) return;
  if (!runs.empty() && runs.back().Source == source && runs.back().From + runs.back().Count == from) {
    runs.back().Count += count;
  } else {
    runs.push_back({source, from, CountValues(runs), count});
  }
}

UnknownArrayHandle Splice(std::span<const UnknownArrayHandle> sources, std::span<const Run> runs, Id count) {
  const ScalarType type = sources[0].GetComponentType();
  const IdComponent components = sources[0].GetNumberOfComponents();
  if (type == ScalarType::String) {
    std::vector<std::string> strings(AsSize(count * components));
    for (const Run& run : runs) {
      std::copy_n(sources[run.Source].GetStrings().begin() + run.From * components, run.Count * components,
                  strings.begin() + run.To * components);
    }
    return UnknownArrayHandle(std::move(strings), components);
  }
  std::vector<const char*> from;
  for (const UnknownArrayHandle& source : sources) from.push_back(GetBytes(source).data());
  const NewArray spliced(type, count, components);
  const Id size = static_cast<Id>(GetSize(type)) * components;
  for (const Run& run : runs)
    std::copy_n(from[run.Source] + run.From * size, run.Count * size, spliced.Bytes + run.To * size);
  return spliced.Array;
}

}  // namespace vizlet::converters::detail
