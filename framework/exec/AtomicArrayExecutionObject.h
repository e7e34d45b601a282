#pragma once

#include <vizlet/core/List.h>
#include <vizlet/exec/ArrayPortal.h>
#include <vizlet/exec/Atomic.h>

namespace vizlet::exec {

/// The types that every device can change atomically.
using AtomicValues = List<UInt32, Int32, UInt64, Int64, Float32, Float64>;
template <typename T>
concept AtomicValue = ListHas<AtomicValues, T>::value;

/// An array that all the runs of a worklet may change at once.
template <AtomicValue T>
class AtomicArrayExecutionObject {
public:
  using ValueType = T;

  AtomicArrayExecutionObject() = default;
  VIZLET_EXEC explicit AtomicArrayExecutionObject(const ArrayPortalBasic<T>& portal) : portal_(portal) {}

  VIZLET_EXEC Id GetNumberOfValues() const { return portal_.GetNumberOfValues(); }

  VIZLET_EXEC T Get(Id index, MemoryOrder order = MemoryOrder::Acquire) const {
    return AtomicLoad(&portal_.At(index), order);
  }
  VIZLET_EXEC void Set(Id index, T value, MemoryOrder order = MemoryOrder::Release) const {
    AtomicStore(&portal_.At(index), value, order);
  }

  /// Adds `amount`, and returns the value from before.
  VIZLET_EXEC T Add(Id index, T amount, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const {
    return AtomicAdd(&portal_.At(index), amount, order);
  }

  /// Keep the lesser, or the greater, of the value and `offer`, and return the value from before.
  VIZLET_EXEC T Min(Id index, T offer, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const {
    T before = Get(index);
    while (offer < before && !CompareExchange(index, &before, offer, order)) {
    }
    return before;
  }
  VIZLET_EXEC T Max(Id index, T offer, MemoryOrder order = MemoryOrder::SequentiallyConsistent) const {
    T before = Get(index);
    while (offer > before && !CompareExchange(index, &before, offer, order)) {
    }
    return before;
  }

  /// Stores `desired` and returns true if the value is `*expected`; otherwise puts the value in `*expected`.
  VIZLET_EXEC bool CompareExchange(Id index, T* expected, T desired,
                                   MemoryOrder order = MemoryOrder::SequentiallyConsistent) const {
    return AtomicCompareExchange(&portal_.At(index), expected, desired, order);
  }

private:
  ArrayPortalBasic<T> portal_;
};

}  // namespace vizlet::exec
