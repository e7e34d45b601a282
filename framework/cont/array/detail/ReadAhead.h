#pragma once

#include <concepts>

#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::cont::detail {

/// How far ahead a loop asks for the memory that it streams through. The processor's own guess falls behind
/// one that takes a cycle or two for each value.
inline constexpr Id BytesAhead = 2048;

/// Calls `visit(i)` for each `i` below `count`, in a loop that reads `values[i]`.
template <typename T, std::invocable<Id> Visit>
void ReadAhead(const T* values, Id count, const Visit& visit) {
  constexpr Id line = 64 / sizeof(T);
  Id first = 0;
  for (; first + line <= count; first += line) {
    exec::PrefetchMemory(values + first + BytesAhead / Id{sizeof(T)});
#pragma GCC unroll 16
    for (Id i = 0; i < line; ++i) visit(first + i);
  }
  for (; first < count; ++first) visit(first);
}

}  // namespace vizlet::cont::detail
