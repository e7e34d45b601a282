#pragma once

#include <concepts>

#include <vizlet/core/Types.h>

namespace vizlet {

/// How an atomic operation is ordered against others. Any but `Relaxed` gets the strongest order.
enum class MemoryOrder { Relaxed, Acquire, Release, AcquireAndRelease, SequentiallyConsistent };

namespace detail {

VIZLET_EXEC constexpr int BuiltinOrder(MemoryOrder order) {
  return order == MemoryOrder::Relaxed ? __ATOMIC_RELAXED : __ATOMIC_SEQ_CST;
}

}  // namespace detail

/// Read and write a number that other threads use too.
template <Arithmetic T>
VIZLET_EXEC T AtomicLoad(const T* place, MemoryOrder order = MemoryOrder::Acquire) {
  T value;
  __atomic_load(place, &value, detail::BuiltinOrder(order));
  return value;
}
template <Arithmetic T>
VIZLET_EXEC void AtomicStore(T* place, std::type_identity_t<T> value,
                             MemoryOrder order = MemoryOrder::Release) {
  __atomic_store(place, &value, detail::BuiltinOrder(order));
}

/// Stores `desired` and returns true if the value is `*expected`; otherwise puts the value in `*expected`.
template <Arithmetic T>
VIZLET_EXEC bool AtomicCompareExchange(T* place, T* expected, std::type_identity_t<T> desired,
                                       MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return __atomic_compare_exchange(place, expected, &desired, false, detail::BuiltinOrder(order),
                                   detail::BuiltinOrder(order));
}

/// Each of these changes the number in one step, and returns it as it was before.
template <Arithmetic T>
VIZLET_EXEC T AtomicAdd(T* place, std::type_identity_t<T> amount,
                        MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  if constexpr (std::is_integral_v<T>) {
    return __atomic_fetch_add(place, amount, detail::BuiltinOrder(order));
  } else {
    T before = AtomicLoad(place, order);
    while (!AtomicCompareExchange(place, &before, before + amount, order)) {
    }
    return before;
  }
}
template <std::integral T>
VIZLET_EXEC T AtomicAnd(T* place, std::type_identity_t<T> mask,
                        MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return __atomic_fetch_and(place, mask, detail::BuiltinOrder(order));
}
template <std::integral T>
VIZLET_EXEC T AtomicOr(T* place, std::type_identity_t<T> mask,
                       MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return __atomic_fetch_or(place, mask, detail::BuiltinOrder(order));
}
template <std::integral T>
VIZLET_EXEC T AtomicXor(T* place, std::type_identity_t<T> mask,
                        MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return __atomic_fetch_xor(place, mask, detail::BuiltinOrder(order));
}
template <std::integral T>
VIZLET_EXEC T AtomicNot(T* place, MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return AtomicXor(place, static_cast<T>(~T{0}), order);
}

}  // namespace vizlet
