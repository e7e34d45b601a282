#include <vizlet/cont/array/detail/RadixSort.h>

#include <atomic>
#include <bit>
#include <cstring>
#include <numeric>

namespace vizlet::cont::detail {

namespace {

constexpr int MostDigitBits = 11;

/// Numbers of any type, read through their bits, since only the width matters to moving them.
template <std::unsigned_integral Bits>
struct [[gnu::may_alias]] Number {
  Bits Value;
};

/// Maps the bits of a number to an unsigned integer that sorts as the number does.
template <std::unsigned_integral Bits>
class Rank {
public:
  explicit Rank(ScalarType type)
      : sign_(CallWithScalarType(type, []<typename T>(T) { return std::is_signed_v<T>; }) ? Top : 0),
        minusZero_(IsFloatingPoint(type) ? Top : 0) {}

  UInt64 operator()(Bits bits) const {
    if (bits == minusZero_) bits = 0;
    return static_cast<Bits>((bits & minusZero_) != 0 ? ~bits : bits ^ sign_);
  }

private:
  static constexpr Bits Top = Bits{1} << (8 * sizeof(Bits) - 1);
  Bits sign_;
  Bits minusZero_;
};

template <typename T>
void CopyAll(DeviceAdapterId device, const T* from, T* to, Id count) {
  ForEachRange(
      count,
      [=](Id begin, Id end) {
        std::memcpy(to + begin, from + begin, static_cast<std::size_t>(end - begin) * sizeof(T));
      },
      device);
}

/// The bits in which some two of the ranks differ. Ids and counts use few, which saves most passes.
template <std::unsigned_integral Bits>
UInt64 FindVaryingBits(DeviceAdapterId device, Rank<Bits> rank, const Number<Bits>* keys, Id count) {
  std::atomic<UInt64> varying = 0;
  ForEachRange(
      count,
      [&](Id begin, Id end) {
        const UInt64 first = rank(keys[0].Value);
        UInt64 bits = 0;
        for (Id i = begin; i < end; ++i) bits |= rank(keys[i].Value) ^ first;
        varying |= bits;
      },
      device);
  return varying;
}

/// Sorts by one digit at a time, lowest first. `payload` moves with the keys, unless it is null.
template <std::unsigned_integral Bits>
void SortByDigits(DeviceAdapterId device, ScalarType type, Number<Bits>* keys, Id* payload, Id count) {
  const Rank<Bits> rank(type);
  const UInt64 varying = FindVaryingBits(device, rank, keys, count);
  if (varying == 0) return;
  const int lowest = std::countr_zero(varying);
  const int width = 64 - std::countl_zero(varying) - lowest;
  const int passes = (width + MostDigitBits - 1) / MostDigitBits;
  const int digitBits = (width + passes - 1) / passes;
  const Id digits = Id{1} << digitBits;

  // A stable sort has one result, so here the chunks may follow the number of threads.
  const Chunks chunks(count, std::max(count / (4 * Id{GetThreadCount()}) + 1, Id{32768}));
  const Id chunkCount = chunks.GetNumberOfChunks();
  const auto placeArray = AllocateArrayHandle<Id>(chunkCount * digits);
  const auto spareKeys = AllocateArrayHandle<Number<Bits>>(count);
  const auto sparePayload = AllocateArrayHandle<Id>(payload ? count : 0);
  Id* places = placeArray.WriteSpan().data();
  Number<Bits>* from = keys;
  Number<Bits>* to = spareKeys.WriteSpan().data();
  Id* payloadFrom = payload;
  Id* payloadTo = sparePayload.WriteSpan().data();

  for (int shift = lowest; shift < lowest + width; shift += digitBits) {
    const auto digitOf = [rank, shift, digits](Number<Bits> key) {
      return static_cast<Id>(rank(key.Value) >> shift) & (digits - 1);
    };
    ForEachTask(
        chunkCount,
        [=](Id chunk) {
          Id* counts = places + chunk * digits;
          std::fill_n(counts, digits, 0);
          const auto digit = digitOf;
          for (const Number<Bits>*key = from + chunks.Begin(chunk), *end = from + chunks.End(chunk);
               key < end; ++key)
            ++counts[digit(*key)];
        },
        device);
    Id total = 0;
    for (Id digit = 0; digit < digits; ++digit) {
      for (Id chunk = 0; chunk < chunkCount; ++chunk)
        total += std::exchange(places[chunk * digits + digit], total);
    }
    ForEachTask(
        chunkCount,
        [=](Id chunk) {
          Id* next = places + chunk * digits;
          const auto digit = digitOf;
          for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i) {
            const Id place = next[digit(from[i])]++;
            to[place] = from[i];
            if (payload) payloadTo[place] = payloadFrom[i];
          }
        },
        device);
    std::swap(from, to);
    std::swap(payloadFrom, payloadTo);
  }
  if (from == keys) return;
  CopyAll(device, from, keys, count);
  if (payload) CopyAll(device, payloadFrom, payload, count);
}

void CallWithBits(ScalarType type, const auto& function) {
  // clang-format off
  switch (GetSize(type)) {
    case 1: return function(UInt8{});
    case 2: return function(UInt16{});
    case 4: return function(UInt32{});
    default: return function(UInt64{});
  }
  // clang-format on
}

}  // namespace

void RadixSort(DeviceAdapterId device, ScalarType type, void* numbers, Id count) {
  CallWithBits(type, [&]<typename Bits>(Bits) {
    SortByDigits(device, type, static_cast<Number<Bits>*>(numbers), nullptr, count);
  });
}

ArrayHandle<Id> RadixSortedOrder(DeviceAdapterId device, ScalarType type, IdComponent components,
                                 const void* keys, Id count) {
  auto orderArray = AllocateArrayHandle<Id>(count);
  Id* order = orderArray.WriteSpan().data();
  ForEachRange(
      count, [=](Id begin, Id end) { std::iota(order + begin, order + end, begin); }, device);
  CallWithBits(type, [&]<typename Bits>(Bits) {
    const auto columnArray = AllocateArrayHandle<Number<Bits>>(count);
    Number<Bits>* column = columnArray.WriteSpan().data();
    for (IdComponent component = components - 1; component >= 0; --component) {
      ForEachRange(
          count,
          [=](Id begin, Id end) {
            for (Id i = begin; i < end; ++i)
              column[i] = static_cast<const Number<Bits>*>(keys)[order[i] * components + component];
          },
          device);
      SortByDigits(device, type, column, order, count);
    }
  });
  return orderArray;
}

}  // namespace vizlet::cont::detail
