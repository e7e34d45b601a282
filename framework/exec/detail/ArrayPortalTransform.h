#pragma once

#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

/// Stands for the inverse of a transform that has none.
struct NoInverse {};

/// The values of a portal through a function, and written back through its inverse.
template <typename T, ArrayPortal Portal, typename Function, typename Inverse = NoInverse>
struct ArrayPortalTransform {
  using ValueType = T;

  Portal Source;
  Function Forward;
  Inverse Backward;

  VIZLET_EXEC Id GetNumberOfValues() const { return Source.GetNumberOfValues(); }
  VIZLET_EXEC T Get(Id index) const { return Forward(Source.Get(index)); }
  VIZLET_EXEC void Set(Id index, const T& value) const
      requires(WritablePortal<Portal> && !std::is_same_v<Inverse, NoInverse>) {
    Source.Set(index, Backward(value));
  }
};

/// Casts any value to `T`.
template <typename T>
struct CastTo {
  VIZLET_EXEC T operator()(const auto& value) const { return static_cast<T>(value); }
};

}  // namespace vizlet::exec
