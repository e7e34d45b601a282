#pragma once

#include <vizlet/core/Operators.h>
#include <vizlet/exec/ArrayPortal.h>

namespace vizlet {

namespace detail {

/// The first index in `[0, count)` that is not `before`, where all that are come first.
template <std::predicate<Id> Before>
VIZLET_EXEC Id PartitionPoint(Id count, const Before& before) {
  Id first = 0;
  while (first < count) {
    const Id middle = first + (count - first) / 2;
    if (before(middle)) {
      first = middle + 1;
    } else {
      count = middle;
    }
  }
  return first;
}

}  // namespace detail

/// The first place in sorted values where `value` could go.
template <exec::ArrayPortal Portal, typename T, typename Less = SortLess>
VIZLET_EXEC Id LowerBound(const Portal& sorted, const T& value, Less less = {}) {
  return detail::PartitionPoint(sorted.GetNumberOfValues(), [&](Id i) { return less(sorted.Get(i), value); });
}
template <typename Iterator, typename T, typename Less = SortLess>
VIZLET_EXEC Iterator LowerBound(Iterator first, Iterator last, const T& value, Less less = {}) {
  return first + detail::PartitionPoint(last - first, [&](Id i) { return less(first[i], value); });
}

/// The last place in sorted values where `value` could go.
template <exec::ArrayPortal Portal, typename T, typename Less = SortLess>
VIZLET_EXEC Id UpperBound(const Portal& sorted, const T& value, Less less = {}) {
  return detail::PartitionPoint(sorted.GetNumberOfValues(),
                                [&](Id i) { return !less(value, sorted.Get(i)); });
}
template <typename Iterator, typename T, typename Less = SortLess>
VIZLET_EXEC Iterator UpperBound(Iterator first, Iterator last, const T& value, Less less = {}) {
  return first + detail::PartitionPoint(last - first, [&](Id i) { return !less(value, first[i]); });
}

}  // namespace vizlet
