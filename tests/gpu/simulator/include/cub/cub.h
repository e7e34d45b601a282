// The algorithms of CUB that Vizlet uses. Called without working memory, each only says how much it needs.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <cuda_runtime.h>

namespace cub {

inline cudaError_t Run(void* scratch, std::size_t& bytes, const auto& work) {
  bytes = 1;
  const simulator::Access access;
  if (scratch != nullptr) work();
  return cudaSuccess;
}

struct DeviceScan {
  template <typename T>
  static cudaError_t ExclusiveSum(void* scratch, std::size_t& bytes, const T* from, T* to, long count) {
    return Run(scratch, bytes, [&] {
      T sum = 0;
      for (long i = 0; i < count; ++i) sum += std::exchange(to[i] = from[i], sum);
    });
  }
};

struct DeviceReduce {
  template <typename T>
  static cudaError_t Reduce(void* scratch, std::size_t& bytes, const T* from, T* total, long count, auto join,
                            T initial) {
    return Run(scratch, bytes, [&] { *total = std::accumulate(from, from + count, initial, join); });
  }
};

struct DeviceRadixSort {
  template <typename Value>
  static cudaError_t SortPairs(void* scratch, std::size_t& bytes, const std::uint64_t* keys,
                               std::uint64_t* sortedKeys, const Value* values, Value* sortedValues,
                               long count, int firstBit, int endBit) {
    return Run(scratch, bytes, [&] {
      const auto digits = [&](long i) { return keys[i] >> firstBit << (64 - endBit + firstBit); };
      std::vector<long> order(static_cast<std::size_t>(count));
      std::iota(order.begin(), order.end(), 0);
      std::stable_sort(order.begin(), order.end(), [&](long a, long b) { return digits(a) < digits(b); });
      for (const long i : order) {
        *sortedKeys++ = keys[i];
        *sortedValues++ = values[i];
      }
    });
  }
};

}  // namespace cub
