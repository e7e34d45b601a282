#pragma once

#include <vizlet/core/List.h>
#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

/// The types that every device can change atomically.
template <typename T>
concept AtomicValue = ListHas<List<Int32, UInt32, Int64, UInt64, Float32, Float64>, T>::value;

/// An array that all the runs of a worklet may change at once.
template <AtomicValue T>
class AtomicArrayExecutionObject {
public:
  using ValueType = T;

  AtomicArrayExecutionObject() = default;
  VIZLET_EXEC explicit AtomicArrayExecutionObject(const ArrayPortalBasic<T>& portal) : portal_(portal) {}

  VIZLET_EXEC Id GetNumberOfValues() const { return portal_.GetNumberOfValues(); }

  VIZLET_EXEC T Get(Id index) const {
    T value;
    __atomic_load(&portal_.At(index), &value, __ATOMIC_ACQUIRE);
    return value;
  }
  VIZLET_EXEC void Set(Id index, T value) const {
    __atomic_store(&portal_.At(index), &value, __ATOMIC_RELEASE);
  }

  /// Adds `amount`, and returns the value from before.
  VIZLET_EXEC T Add(Id index, T amount) const {
    if constexpr (std::is_integral_v<T>) {
      return __atomic_fetch_add(&portal_.At(index), amount, __ATOMIC_SEQ_CST);
    } else {
      T before = Get(index);
      while (!CompareExchange(index, &before, before + amount)) {
      }
      return before;
    }
  }

  /// Stores `desired` and returns true if the value is `*expected`; otherwise puts the value in `*expected`.
  VIZLET_EXEC bool CompareExchange(Id index, T* expected, T desired) const {
    return __atomic_compare_exchange(&portal_.At(index), expected, &desired, false, __ATOMIC_SEQ_CST,
                                     __ATOMIC_SEQ_CST);
  }

private:
  ArrayPortalBasic<T> portal_;
};

}  // namespace vizlet::exec
