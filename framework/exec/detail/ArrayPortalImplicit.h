#pragma once

#include <vizlet/core/VecTraits.h>
#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

/// Values that a function of the index gives.
template <typename Function>
struct ArrayPortalImplicit {
  using ValueType = std::remove_cvref_t<std::invoke_result_t<const Function&, Id>>;

  Function Functor{};
  Id Count = 0;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC ValueType Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    return Functor(index);
  }
  bool operator==(const ArrayPortalImplicit&) const = default;
};

/// The same value at every index.
template <typename T>
struct ArrayPortalConstant {
  using ValueType = T;

  T Value{};
  Id Count = 0;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC T Get([[maybe_unused]] Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    return Value;
  }
};

/// Values that rise by equal steps.
template <typename T>
struct ArrayPortalCounting {
  using ValueType = T;

  T Start{};
  T Step{};
  Id Count = 0;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC T Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    return static_cast<T>(Start + Step * T(static_cast<typename VecTraits<T>::BaseComponentType>(index)));
  }
  bool operator==(const ArrayPortalCounting&) const = default;
};

/// Each index as its own value.
struct ArrayPortalIndex {
  using ValueType = Id;

  Id Count = 0;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC Id Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    return index;
  }
  bool operator==(const ArrayPortalIndex&) const = default;
};

}  // namespace vizlet::exec
