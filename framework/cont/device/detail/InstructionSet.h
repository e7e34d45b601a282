#pragma once

#include <concepts>

#include <vizlet/core/Types.h>

namespace vizlet::cont {

/// The vector instructions that loops are compiled for. Each gives the same bits, since none may fuse
/// a multiplication with an addition.
enum class InstructionSet { Baseline, Avx2, Avx512 };

/// The widest set that this processor has.
VIZLET_EXPORT InstructionSet GetBestInstructionSet();
/// The set in use: the best, unless `SetInstructionSet` chose another.
VIZLET_EXPORT InstructionSet GetInstructionSet();
/// Chooses the set for the whole process. Throws `ErrorBadDevice` if the processor lacks it.
VIZLET_EXPORT void SetInstructionSet(InstructionSet set);

namespace detail {

template <std::invocable Loop>
__attribute__((flatten)) void RunBaseline(const Loop& loop) {
  loop();
}

#if defined(VIZLET_VECTOR_VARIANTS) && defined(__x86_64__) && !defined(__CUDACC__)
template <std::invocable Loop>
__attribute__((flatten, target("avx2,bmi,bmi2,popcnt"))) void RunAvx2(const Loop& loop) {
  loop();
}

template <std::invocable Loop>
__attribute__((flatten, target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt"))) void RunAvx512(
    const Loop& loop) {
  loop();
}
#endif

}  // namespace detail

/// Runs `loop()` with all that it calls inlined. Where `VIZLET_VECTOR_VARIANTS` is defined, as
/// `vizlet_add_plugin()` does, it is compiled for each instruction set and the one in use runs.
template <bool Variants = true, std::invocable Loop>
void RunVectorized(const Loop& loop) {
#if defined(VIZLET_VECTOR_VARIANTS) && defined(__x86_64__) && !defined(__CUDACC__)
  if constexpr (Variants) {
    switch (GetInstructionSet()) {
      case InstructionSet::Avx512:
        return detail::RunAvx512(loop);
      case InstructionSet::Avx2:
        return detail::RunAvx2(loop);
      case InstructionSet::Baseline:
        break;
    }
  }
#endif
  detail::RunBaseline(loop);
}

}  // namespace vizlet::cont
