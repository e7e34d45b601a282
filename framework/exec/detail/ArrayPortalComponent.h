#pragma once

#include <vizlet/core/VecTraits.h>
#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

/// One component of each value of a portal.
template <ArrayPortal Portal>
struct ArrayPortalComponent {
  using Traits = VecTraits<typename Portal::ValueType>;
  using ValueType = typename Traits::ComponentType;

  Portal Source;
  IdComponent Component = 0;

  VIZLET_EXEC Id GetNumberOfValues() const { return Source.GetNumberOfValues(); }
  VIZLET_EXEC ValueType Get(Id index) const { return Traits::GetComponent(Source.Get(index), Component); }
  VIZLET_EXEC void Set(Id index, const ValueType& component) const requires WritablePortal<Portal> {
    auto value = Source.Get(index);
    Traits::SetComponent(value, Component, component);
    Source.Set(index, value);
  }
};

}  // namespace vizlet::exec
