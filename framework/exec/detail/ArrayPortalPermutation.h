#pragma once

#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

/// The values of one portal at the indices in another.
template <ArrayPortal IndexPortal, ArrayPortal ValuePortal>
struct ArrayPortalPermutation {
  using ValueType = typename ValuePortal::ValueType;

  IndexPortal Indices;
  ValuePortal Values;

  VIZLET_EXEC Id GetNumberOfValues() const { return Indices.GetNumberOfValues(); }
  VIZLET_EXEC ValueType Get(Id index) const { return Values.Get(Indices.Get(index)); }
  VIZLET_EXEC void Set(Id index, const ValueType& value) const requires WritablePortal<ValuePortal> {
    Values.Set(Indices.Get(index), value);
  }
  VIZLET_EXEC decltype(auto) At(Id index) const requires requires(const ValuePortal& values) {
    values.At(Id{});
  }
  { return Values.At(Indices.Get(index)); }
};

}  // namespace vizlet::exec
