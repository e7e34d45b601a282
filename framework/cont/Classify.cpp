#include <vizlet/cont/Classify.h>

#include <atomic>
#include <cmath>
#include <limits>

#include <vizlet/cont/array/detail/ListWhere.h>
#include <vizlet/cont/array/detail/ReadAhead.h>
#include <vizlet/cont/data/CellSet.h>
#include <vizlet/cont/data/detail/Memo.h>
#include <vizlet/cont/detail/GpuMeshes.h>
#include <vizlet/cont/detail/Threshold.h>

namespace vizlet::cont {
namespace {

using detail::Threshold;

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

template <Arithmetic T>
UInt64 ClassifyWord(const T* values, Id count, const Threshold<T>& threshold, UInt8& irregular) {
  UInt8 flags[64] = {};
  UInt8 seen = 0;
  for (Id i = 0; i < count; ++i) {
    const bool tiedOrNan = !((values[i] < threshold.Tied) | (values[i] > threshold.Tied));
    flags[i] = static_cast<UInt8>((values[i] >= threshold.Least ? 1 : 0) | (tiedOrNan ? 2 : 0));
  }
  for (const UInt8 flag : flags) seen |= flag;
  irregular |= seen & 2;
  return threshold.NoneAbove ? 0 : detail::PackBits(flags);
}

/// The least and the greatest value; one of them is a NaN if any is. Floats are compared as integers of the
/// same order, since only those are vectorized.
template <Arithmetic T>
Vec<T, 2> FindExtremes(const T* values, Id count) {
  using Bits = std::conditional_t<std::integral<T>, T, std::conditional_t<sizeof(T) == 4, Int32, Int64>>;
  const auto order = [](Bits bits) -> Bits {
    if constexpr (std::integral<T>) return bits;
    return bits < 0 ? bits ^ std::numeric_limits<Bits>::max() : bits;
  };
  Bits least = std::numeric_limits<Bits>::max();
  Bits greatest = std::numeric_limits<Bits>::min();
  for (Id i = 0; i < count; ++i) {
    const Bits key = order(__builtin_bit_cast(Bits, values[i]));
    least = key < least ? key : least;
    greatest = key > greatest ? key : greatest;
  }
  return {std::bit_cast<T>(order(least)), std::bit_cast<T>(order(greatest))};
}

/// `extremes` has those of each word, or gets them if it is empty.
template <Arithmetic T>
void ClassifyAll(const ArrayHandle<T>& array, Id rowLength, Tie tie, const Buffer& extremes, Sides& sides) {
  const Threshold<T> threshold = FindThreshold<T>(sides.Level, tie);
  if (std::floating_point<T>) sides.Level = static_cast<Float64>(threshold.Tied);
  if (auto* gpu = detail::FindGpuMeshes()) {
    const bool isIrregular =
        gpu->Classify(ScalarTypeOf<T>(), array.GetStorage().GetBuffer(), &threshold, rowLength, sides);
    sides.HasNanOrTie = isIrregular && threshold.CanTie;
    return;
  }
  const T* values = array.ReadSpan().data();
  UInt64* words = sides.Words.WriteSpan().data();
  const Chunks chunks(sides.Words.GetNumberOfValues(), 256);
  const auto rangeArray = make_ArrayHandleOver<Vec<T, 2>>(extremes);
  Vec<T, 2>* unknown = nullptr;
  if (rangeArray.GetNumberOfValues() == 0) {
    rangeArray.Allocate(chunks.Count);
    unknown = rangeArray.WriteSpan().data();
  }
  const Vec<T, 2>* ranges = rangeArray.ReadSpan().data();
  std::atomic<bool> found = false;
  ForEachTask(chunks.GetNumberOfChunks(), [&](Id chunk) {
    RunVectorized([&, threshold, rowLength, words, unknown, ranges] {
      UInt8 irregular = 0;
      Id column = chunks.Begin(chunk) % sides.WordsPerRow * 64;
      const T* row = values + chunks.Begin(chunk) / sides.WordsPerRow * rowLength;
      for (Id word = chunks.Begin(chunk), end = chunks.End(chunk); word < end; ++word) {
        const auto classify = [&](Id count) -> UInt64 {
          if (unknown != nullptr) {
            for (Id i = 0; i < count; i += 64 / Id{sizeof(T)})
              __builtin_prefetch(row + column + i + detail::BytesAhead / Id{sizeof(T)});
            unknown[word] = FindExtremes(row + column, count);
          }
          const Vec<T, 2> range = ranges[word];
          if (range[0] < threshold.Least && range[1] < threshold.Tied) return 0;
          if (range[0] > threshold.Least && range[1] >= range[0] && !threshold.NoneAbove)
            return ~UInt64{0} >> (64 - count);
          return ClassifyWord(row + column, count, threshold, irregular);
        };
        const Id left = rowLength - column;
        words[word] = left >= 64 ? classify(64) : classify(left);
        column = left > 64 ? column + 64 : 0;
        row += left > 64 ? 0 : rowLength;
      }
      if (irregular != 0) found = true;
    });
  });
  sides.HasNanOrTie = found && threshold.CanTie;
}

Sides ClassifyRows(const UnknownArrayHandle& values, Float64 level, Id rowLength, Tie tie,
                   const Buffer& extremes) {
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
    ClassifyAll(make_ArrayHandleOver<Stored>(values.GetBuffer()), rowLength, tie, extremes, sides);
  });
  return sides;
}

}  // namespace

Sides Classify(const UnknownArrayHandle& values, Float64 level, Id rowLength, Tie tie) {
  return ClassifyRows(values, level, rowLength, tie, {});
}

Sides Classify(const UnknownArrayHandle& values, Float64 level, const CellSet& grid, Tie tie) {
  const detail::MemoKey key = detail::MemoKey{"extremes of words"}.Add(values);
  const auto known = std::static_pointer_cast<const Buffer>(grid.GetMemo().Find(key));
  const Buffer extremes = known ? *known : Buffer();
  Sides sides = ClassifyRows(values, level, grid.GetExtent().PointDimensions[0], tie, extremes);
  if (!known) grid.GetMemo().Keep(key, std::make_shared<Buffer>(extremes));
  return sides;
}

}  // namespace vizlet::cont
