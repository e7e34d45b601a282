// Scan, sort and reduce, from CUB. Each is compiled for 64-bit numbers alone, to which the others are cast.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/array/ArrayValues.h>

#include "Module.h"

namespace vizlet::cont::detail {
namespace {

/// Calls a CUB algorithm to learn how much working memory it needs, and then with that.
void WithScratch(const auto& algorithm) {
  std::size_t bytes = 0;
  CheckCuda(algorithm(nullptr, bytes));
  CheckCuda(algorithm(GetGpu().Allocate(bytes + 1).get(), bytes));
}

/// The last value counts for nothing.
template <Arithmetic T>
void SumBefore(T* values, Id count) {
  WithScratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values, values, count);
  });
}

struct JoinBy {
  Reduction Rule;

  template <Arithmetic T>
  VIZLET_EXEC T operator()(T a, T b) const {
    return Rule == Reduction::Sum ? a + b : (Rule == Reduction::Least) == (a < b) ? a : b;
  }
};

template <Arithmetic T>
T ReduceAll(const T* values, Id count, Reduction reduction, T initial) {
  const GpuValue<T> total;
  WithScratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Reduce(scratch, bytes, values, total.GetPointer(), count, JoinBy{reduction},
                                     initial);
  });
  return total.Read();
}

template <Arithmetic T>
using Widened = std::conditional_t<std::floating_point<T>, Float64, Int64>;

/// Gives each place in `order` an unsigned integer that sorts as its key's component does.
template <std::unsigned_integral Bits>
void RankKeys(ScalarType type, const Bits* keys, Id stride, const Id* order, UInt64* ranks, Id count) {
  constexpr Bits top = Bits{1} << (8 * sizeof(Bits) - 1);
  const Bits sign = CallWithScalarType(type, []<typename T>(T) { return std::is_signed_v<T>; }) ? top : 0;
  const Bits minusZero = IsFloatingPoint(type) ? top : 0;
  ForEachOnGpu(count, [=] VIZLET_EXEC(Id i) {
    const Bits bits = keys[order[i] * stride] == minusZero ? 0 : keys[order[i] * stride];
    ranks[i] = static_cast<Bits>((bits & minusZero) != 0 ? ~bits : bits ^ sign);
  });
}

}  // namespace

void Cuda::SumRows(Id* counts, Id rows, Id length, Id* starts) {
  CheckCuda(cudaMemsetAsync(counts + rows * length, 0, sizeof(Id), nullptr));
  SumBefore(counts, rows * length + 1);
  const ArrayHandle<Id> gatheredArray;
  Id* gathered = Making(gatheredArray, rows + 1);
  ForEachOnGpu(rows + 1, [=] VIZLET_EXEC(Id row) { gathered[row] = counts[row * length]; });
  Copy(starts, gathered, static_cast<std::size_t>(rows + 1) * sizeof(Id));
}

Id SumCounts(Id* counts, Id count) {
  Id starts[2] = {};
  GetGpu().SumRows(counts, 1, count, starts);
  return starts[1];
}

Buffer Cuda::Scan(ScalarType type, const Buffer& values, const void* initial) {
  return CallWithScalarType(type, [&]<typename T>(T) {
    using Wide = Widened<T>;
    const auto wide = make_ArrayHandleOver<Wide>(Convert(type, values, ScalarTypeOf<Wide>()));
    const Id count = wide.GetNumberOfValues();
    const Wide ends[] = {static_cast<Wide>(+*static_cast<const T*>(initial)), 0};
    const ArrayHandle<Wide> sumArray;
    Wide* sums = Making(sumArray, count + 2);
    Copy(sums, ends, sizeof(Wide));
    if (count > 0) Copy(sums + 1, Reading(wide), static_cast<std::size_t>(count) * sizeof(Wide));
    Copy(sums + count + 1, ends + 1, sizeof(Wide));
    SumBefore(sums, count + 2);
    const ArrayHandle<Wide> result;
    Copy(Making(result, count + 1), sums + 1, static_cast<std::size_t>(count + 1) * sizeof(Wide));
    return Convert(ScalarTypeOf<Wide>(), result.GetStorage().GetBuffer(), type);
  });
}

void Cuda::Reduce(ScalarType type, const Buffer& values, Reduction reduction, void* total) {
  CallWithScalarType(type, [&]<typename T>(T) {
    using Wide = Widened<T>;
    const auto wide = make_ArrayHandleOver<Wide>(Convert(type, values, ScalarTypeOf<Wide>()));
    T& own = *static_cast<T*>(total);
    own = static_cast<T>(
        ReduceAll(Reading(wide), wide.GetNumberOfValues(), reduction, static_cast<Wide>(+own)));
  });
}

std::vector<Range> CudaMeshes::ComputeRanges(const UnknownArrayHandle& array) {
  const Id count = array.GetNumberOfValues();
  const Id components = array.GetNumberOfComponents();
  const Id lanes = Min(count, Id{1} << 17);
  Token token;
  const auto numbers = ArrayHandleAnyNumbers(array).PrepareForInput(OnGpu, token);
  const ArrayHandle<Float64> endArray;
  Float64* ends = Making(endArray, 2 * lanes);
  std::vector<Range> ranges;
  for (Id component = 0; component < components; ++component) {
    ForEachOnGpu(lanes, [=] VIZLET_EXEC(Id lane) {
      Range range;
      for (Id i = lane; i < count; i += lanes) {
        // Adding zero turns -0 into 0.
        if (const Float64 number = numbers.Get(i * components + component); IsFinite(number))
          range.Include(number + 0.0);
      }
      ends[lane] = range.Min;
      ends[lanes + lane] = range.Max;
    });
    Range& range = ranges.emplace_back();
    range.Min = ReduceAll(ends, lanes, Reduction::Least, range.Min);
    range.Max = ReduceAll(ends + lanes, lanes, Reduction::Greatest, range.Max);
  }
  return ranges;
}

void SortPairs(ArrayHandle<UInt64>& keys, ArrayHandle<Id>& values, int bits) {
  const Id count = keys.GetNumberOfValues();
  if (count < 2 || bits == 0) return;
  const ArrayHandle<UInt64> sortedKeys;
  const ArrayHandle<Id> sortedValues;
  WithScratch([&, keysOut = Making(sortedKeys, count), valuesOut = Making(sortedValues, count)](
                  void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, Reading(keys), keysOut, Reading(values), valuesOut,
                                           count, 0, bits);
  });
  keys = sortedKeys;
  values = sortedValues;
}

Buffer Cuda::SortedOrder(ScalarType type, IdComponent components, const Buffer& keys) {
  const std::size_t size = GetSize(type);
  const Id count = static_cast<Id>(keys.GetNumberOfBytes() / size) / components;
  ArrayHandle<Id> order;
  Id* places = Making(order, count);
  ForEachOnGpu(count, [=] VIZLET_EXEC(Id i) { places[i] = i; });
  for (IdComponent component = components - 1; component >= 0 && count > 0; --component) {
    ArrayHandle<UInt64> ranks;
    const auto rank = [&]<typename Bits>(Bits) {
      RankKeys(type, Reading(make_ArrayHandleOver<Bits>(keys)) + component, components, Reading(order),
               Making(ranks, count), count);
    };
    size == 8 ? rank(UInt64{}) : size == 4 ? rank(UInt32{}) : size == 2 ? rank(UInt16{}) : rank(UInt8{});
    SortPairs(ranks, order, static_cast<int>(8 * size));
  }
  return order.GetStorage().GetBuffer();
}

}  // namespace vizlet::cont::detail
