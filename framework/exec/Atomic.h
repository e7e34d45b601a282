#pragma once

#include <concepts>

#include <vizlet/core/Types.h>

#if defined(__CUDACC__)
#include <cuda/atomic>
#endif

namespace vizlet {

/// How an atomic operation is ordered against others. Any but `Relaxed` gets the strongest order.
enum class MemoryOrder { Relaxed, Acquire, Release, AcquireAndRelease, SequentiallyConsistent };

namespace detail {

/// A number that several threads use, in the terms of the compiler at hand.
template <Arithmetic T>
struct Shared {
  T* Place;
  MemoryOrder Order;

  // clang-format off
#if defined(__CUDA_ARCH__)
  VIZLET_EXEC auto Get() const { return ::cuda::atomic_ref<T, ::cuda::thread_scope_device>(*Place); }
  VIZLET_EXEC auto GetOrder() const { return Order == MemoryOrder::Relaxed ? ::cuda::memory_order_relaxed : ::cuda::memory_order_seq_cst; }
  VIZLET_EXEC T Load() const { return Get().load(GetOrder()); }
  VIZLET_EXEC void Store(T value) const { Get().store(value, GetOrder()); }
  VIZLET_EXEC bool CompareExchange(T* expected, T desired) const { return Get().compare_exchange_strong(*expected, desired, GetOrder()); }
  VIZLET_EXEC T Add(T amount) const { return Get().fetch_add(amount, GetOrder()); }
  VIZLET_EXEC T And(T mask) const { return Get().fetch_and(mask, GetOrder()); }
  VIZLET_EXEC T Or(T mask) const { return Get().fetch_or(mask, GetOrder()); }
  VIZLET_EXEC T Xor(T mask) const { return Get().fetch_xor(mask, GetOrder()); }
#else
  VIZLET_EXEC int GetOrder() const { return Order == MemoryOrder::Relaxed ? __ATOMIC_RELAXED : __ATOMIC_SEQ_CST; }
  VIZLET_EXEC T Load() const { T value; __atomic_load(Place, &value, GetOrder()); return value; }
  VIZLET_EXEC void Store(T value) const { __atomic_store(Place, &value, GetOrder()); }
  VIZLET_EXEC bool CompareExchange(T* expected, T desired) const { return __atomic_compare_exchange(Place, expected, &desired, false, GetOrder(), GetOrder()); }
  VIZLET_EXEC T Add(T amount) const requires std::integral<T> { return __atomic_fetch_add(Place, amount, GetOrder()); }
  VIZLET_EXEC T Add(T amount) const { T before = Load(); while (!CompareExchange(&before, before + amount)) {} return before; }
  VIZLET_EXEC T And(T mask) const { return __atomic_fetch_and(Place, mask, GetOrder()); }
  VIZLET_EXEC T Or(T mask) const { return __atomic_fetch_or(Place, mask, GetOrder()); }
  VIZLET_EXEC T Xor(T mask) const { return __atomic_fetch_xor(Place, mask, GetOrder()); }
#endif
  // clang-format on
};

}  // namespace detail

/// Read and write a number that other threads use too.
template <Arithmetic T>
VIZLET_EXEC T AtomicLoad(const T* place, MemoryOrder order = MemoryOrder::Acquire) {
  return detail::Shared<T>{const_cast<T*>(place), order}.Load();
}
template <Arithmetic T>
VIZLET_EXEC void AtomicStore(T* place, std::type_identity_t<T> value,
                             MemoryOrder order = MemoryOrder::Release) {
  detail::Shared<T>{place, order}.Store(value);
}

/// Stores `desired` and returns true if the value is `*expected`; otherwise puts the value in `*expected`.
template <Arithmetic T>
VIZLET_EXEC bool AtomicCompareExchange(T* place, T* expected, std::type_identity_t<T> desired,
                                       MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return detail::Shared<T>{place, order}.CompareExchange(expected, desired);
}

/// Each of these changes the number in one step, and returns it as it was before.
template <Arithmetic T>
VIZLET_EXEC T AtomicAdd(T* place, std::type_identity_t<T> amount,
                        MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return detail::Shared<T>{place, order}.Add(amount);
}
template <std::integral T>
VIZLET_EXEC T AtomicAnd(T* place, std::type_identity_t<T> mask,
                        MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return detail::Shared<T>{place, order}.And(mask);
}
template <std::integral T>
VIZLET_EXEC T AtomicOr(T* place, std::type_identity_t<T> mask,
                       MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return detail::Shared<T>{place, order}.Or(mask);
}
template <std::integral T>
VIZLET_EXEC T AtomicXor(T* place, std::type_identity_t<T> mask,
                        MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return detail::Shared<T>{place, order}.Xor(mask);
}
template <std::integral T>
VIZLET_EXEC T AtomicNot(T* place, MemoryOrder order = MemoryOrder::SequentiallyConsistent) {
  return AtomicXor(place, static_cast<T>(~T{0}), order);
}

}  // namespace vizlet
