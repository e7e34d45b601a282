#include <vizlet/cont/array/detail/Passes.h>

namespace vizlet::cont::detail {

Id SharedLength(const char* algorithm, Id first, Id second) {
  if (first == second) return first;
  throw ErrorBadValue(std::string(algorithm) + " was given arrays of " + std::to_string(first) + " and " +
                      std::to_string(second) + " values; they need one length");
}

}  // namespace vizlet::cont::detail
