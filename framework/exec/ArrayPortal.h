#pragma once

#include <vizlet/core/Types.h>

namespace vizlet::exec {

/// Starts loading memory that will be needed soon. A GPU runs other threads meanwhile, and needs no hint.
VIZLET_EXEC inline void PrefetchMemory([[maybe_unused]] const void* place) {
#if !defined(__CUDA_ARCH__)
  __builtin_prefetch(place);
  // Or g++ finds that a function which only prefetches does nothing, and drops the calls to it.
  __asm__ volatile("");
#endif
}

/// Gives the values of an array by index, on the device that it was prepared for.
template <typename P>
concept ArrayPortal = requires(const P& portal) {
  typename P::ValueType;
  portal.GetNumberOfValues();
  portal.Get(Id{});
};

/// A portal that also takes values.
template <typename P>
concept WritablePortal = ArrayPortal<P> && requires(const P& portal, const typename P::ValueType& value) {
  portal.Set(Id{}, value);
};

/// The portal of values that lie one after the other in memory. A const `T` makes it read-only.
template <typename T>
class ArrayPortalBasic {
public:
  using ValueType = std::remove_const_t<T>;

  ArrayPortalBasic() = default;
  VIZLET_EXEC ArrayPortalBasic(T* values, Id count) : values_(values), count_(count) {}

  VIZLET_EXEC Id GetNumberOfValues() const { return count_; }
  VIZLET_EXEC ValueType Get(Id index) const {
    VIZLET_CHECK_INDEX(index, count_);
    return values_[index];
  }
  VIZLET_EXEC void Set(Id index, const ValueType& value) const requires(!std::is_const_v<T>) {
    VIZLET_CHECK_INDEX(index, count_);
    values_[index] = value;
  }
  VIZLET_EXEC T& At(Id index) const {
    VIZLET_CHECK_INDEX(index, count_);
    return values_[index];
  }
  /// Starts loading a value that will be read soon.
  VIZLET_EXEC void Prefetch(Id index) const { PrefetchMemory(values_ + index); }
  /// The first value.
  VIZLET_EXEC T* GetArray() const { return values_; }
  VIZLET_EXEC T* GetIteratorBegin() const { return values_; }
  VIZLET_EXEC T* GetIteratorEnd() const { return values_ + count_; }

private:
  T* values_ = nullptr;
  Id count_ = 0;
};

}  // namespace vizlet::exec
