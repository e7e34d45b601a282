#include <vizlet/cont/Classify.h>

#include <atomic>
#include <cmath>
#include <cstring>
#include <limits>

#include <vizlet/cont/InstructionSet.h>

namespace vizlet::cont {
namespace {

/// A level in the values' own type, so that the comparison is exact and needs no conversion.
template <Arithmetic T>
struct Threshold {
  /// The least value that is above.
  T Least;
  /// The value that equals the level, if `CanTie`.
  T Tied;
  bool CanTie;
  /// The level is above every value that the type has.
  bool NoneAbove = false;
};

template <std::floating_point T>
Threshold<T> FindThreshold(Float64 level, Tie tie) {
  const auto rounded = static_cast<T>(level);
  return {tie == Tie::Above ? rounded : std::nextafter(rounded, std::numeric_limits<T>::infinity()), rounded,
          true};
}

template <std::integral T>
Threshold<T> FindThreshold(Float64 level, Tie tie) {
  using Limits = std::numeric_limits<T>;
  const Float64 whole = std::ceil(level);
  if (whole < static_cast<Float64>(Limits::min())) return {Limits::min(), 0, false};
  if (whole >= std::ldexp(1, Limits::digits)) return {0, 0, false, true};
  const auto least = static_cast<T>(whole);
  if (whole != level || tie == Tie::Above) return {least, least, whole == level};
  return {least == Limits::max() ? least : static_cast<T>(least + 1), least, true, least == Limits::max()};
}

/// Compilers vectorize a comparison into bytes but not into bits; one multiplication then packs eight.
template <Arithmetic T>
UInt64 ClassifyWord(const T* values, Id count, const Threshold<T>& threshold, UInt8& irregular) {
  UInt8 flags[64] = {};
  for (Id i = 0; i < count; ++i) {
    const bool tiedOrNan = !((values[i] < threshold.Tied) | (values[i] > threshold.Tied));
    flags[i] = static_cast<UInt8>((values[i] >= threshold.Least ? 1 : 0) | (tiedOrNan ? 2 : 0));
  }
  constexpr UInt64 lowBits = 0x0101010101010101;
  UInt64 word = 0;
  UInt64 seen = 0;
  for (int group = 0; group < 8; ++group) {
    UInt64 bytes = 0;
    std::memcpy(&bytes, flags + 8 * group, 8);
    seen |= bytes;
    word |= (bytes & lowBits) * 0x0102040810204080 >> 56 << (8 * group);
  }
  irregular |= (seen & ~lowBits) != 0 ? 1 : 0;
  return threshold.NoneAbove ? 0 : word;
}

template <Arithmetic T>
void ClassifyAll(const ArrayHandle<T>& array, Id rowLength, Tie tie, Sides& sides) {
  const Threshold<T> threshold = FindThreshold<T>(sides.Level, tie);
  if (std::floating_point<T>) sides.Level = static_cast<Float64>(threshold.Tied);
  const T* values = array.ReadSpan().data();
  UInt64* words = sides.Words.WriteSpan().data();
  const Chunks chunks(sides.Words.GetNumberOfValues(), 256);
  std::atomic<bool> found = false;
  ForEachTask(chunks.GetNumberOfChunks(), [&](Id chunk) {
    RunVectorized([&, threshold, rowLength, words] {
      UInt8 irregular = 0;
      Id column = chunks.Begin(chunk) % sides.WordsPerRow * 64;
      const T* row = values + chunks.Begin(chunk) / sides.WordsPerRow * rowLength;
      for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word) {
        const Id left = rowLength - column;
        words[word] = left >= 64 ? ClassifyWord(row + column, 64, threshold, irregular)
                                 : ClassifyWord(row + column, left, threshold, irregular);
        column = left > 64 ? column + 64 : 0;
        row += left > 64 ? 0 : rowLength;
      }
      if (irregular != 0) found = true;
    });
  });
  sides.HasNanOrTie = found && threshold.CanTie;
}

}  // namespace

Sides Classify(const UnknownArrayHandle& values, Float64 level, Id rowLength, Tie tie) {
  const Id count = values.GetNumberOfValues();
  if (values.GetNumberOfComponents() != 1)
    throw ErrorBadType("only single numbers can be compared with a level, not " + values.GetValueTypeName());
  if (std::isnan(level)) throw ErrorBadValue("values cannot be compared with a NaN");
  Sides sides;
  sides.Level = level;
  if (count == 0) return sides;
  if (rowLength < 1 || count % rowLength != 0) {
    throw ErrorBadValue(std::to_string(count) + " values are not a whole number of rows of " +
                        std::to_string(rowLength));
  }
  sides.WordsPerRow = (rowLength + 63) / 64;
  sides.Words.Allocate(count / rowLength * sides.WordsPerRow);
  CallWithScalarType(values.GetComponentType(), [&]<typename T>(T) {
    using Stored = std::conditional_t<std::same_as<T, bool>, UInt8, T>;
    ClassifyAll(make_ArrayHandleOver<Stored>(values.GetBuffer()), rowLength, tie, sides);
  });
  return sides;
}

}  // namespace vizlet::cont
