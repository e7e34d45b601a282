#include <vizlet/viskores/ArrayHandleStride.h>

#include <algorithm>

#include <fmt/core.h>

namespace vizlet::cont::detail {

void StridePlaces::Check(Id length) const {
  if (Count == 0) return;
  const Id steps = (Count - 1) / std::max<Id>(Divisor, 1);
  const Id far = (Modulo > 0 ? std::min(steps, Modulo - 1) : steps) * Stride + Offset;
  if (std::min(far, Offset) >= 0 && std::max(far, Offset) < length) return;
  throw ErrorBadValue(
      fmt::format("an ArrayHandleStride reaches from index {} to {}, but its basic array has {} values",
                  Offset, far, length));
}

Id StridePlaces::Resize(Id count) {
  if (Stride < 1 || Modulo > 0 || Divisor > 1)
    throw ErrorBadAllocation("an ArrayHandleStride that repeats values or runs backwards cannot be resized");
  Count = count;
  return (count + Offset / Stride) * Stride;
}

}  // namespace vizlet::cont::detail
