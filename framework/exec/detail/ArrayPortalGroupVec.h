#pragma once

#include <vizlet/exec/VecFromPortal.h>

namespace vizlet::exec {

/// Each `N` consecutive values of a portal as one `Vec`.
template <ArrayPortal Portal, IdComponent N>
struct ArrayPortalGroupVec {
  using ValueType = Vec<typename Portal::ValueType, N>;

  Portal Components;

  VIZLET_EXEC Id GetNumberOfValues() const { return Components.GetNumberOfValues() / N; }
  VIZLET_EXEC ValueType Get(Id index) const {
    ValueType value{};
    for (IdComponent i = 0; i < N; ++i) value[i] = Components.Get(index * N + i);
    return value;
  }
  VIZLET_EXEC void Set(Id index, const ValueType& value) const requires WritablePortal<Portal> {
    for (IdComponent i = 0; i < N; ++i) Components.Set(index * N + i, value[i]);
  }
};

/// The values of a portal between each offset and the next, as a `Vec` that refers to them.
template <ArrayPortal Portal, ArrayPortal OffsetPortal>
struct ArrayPortalGroupVecVariable {
  using ValueType = VecFromPortal<Portal>;

  Portal Components;
  OffsetPortal Offsets;

  VIZLET_EXEC Id GetNumberOfValues() const {
    return Offsets.GetNumberOfValues() > 0 ? Offsets.GetNumberOfValues() - 1 : 0;
  }
  VIZLET_EXEC ValueType Get(Id index) const {
    const Id first = Offsets.Get(index);
    return {Components, static_cast<IdComponent>(Offsets.Get(index + 1) - first), first};
  }
  /// Copies the components of `value`; the group keeps its length.
  template <VecLike Value>
  requires WritablePortal<Portal> VIZLET_EXEC void Set(Id index, const Value& value) const {
    ValueType group = Get(index);
    if constexpr (std::is_same_v<Value, ValueType> && requires { Components.GetArray(); }) {
      // A worklet's output is already in place.
      if (value.GetOffset() == group.GetOffset() && value.GetPortal().GetArray() == Components.GetArray())
        return;
    }
    group.template operator=<Value>(value);
  }
};

}  // namespace vizlet::exec
