#include <vizlet/cont/device/detail/InstructionSet.h>

#include <atomic>

#include <vizlet/cont/device/Error.h>

namespace vizlet::cont {
namespace {

std::atomic<InstructionSet>& Chosen() {
  static std::atomic<InstructionSet> chosen{GetBestInstructionSet()};
  return chosen;
}

}  // namespace

InstructionSet GetBestInstructionSet() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return wide ? InstructionSet::Avx512 : InstructionSet::Avx2;
  }
#endif
  return InstructionSet::Baseline;
}

InstructionSet GetInstructionSet() { return Chosen().load(std::memory_order_relaxed); }

void SetInstructionSet(InstructionSet set) {
  if (set > GetBestInstructionSet())
    throw ErrorBadDevice("this processor lacks the instruction set that was asked for");
  Chosen() = set;
}

}  // namespace vizlet::cont
