#pragma once

#include <vizlet/core/Pair.h>
#include <vizlet/core/Vec.h>
#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

/// The values of two portals side by side, as pairs.
template <ArrayPortal FirstPortal, ArrayPortal SecondPortal>
struct ArrayPortalZip {
  using ValueType = Pair<typename FirstPortal::ValueType, typename SecondPortal::ValueType>;

  FirstPortal First;
  SecondPortal Second;

  VIZLET_EXEC Id GetNumberOfValues() const { return First.GetNumberOfValues(); }
  VIZLET_EXEC ValueType Get(Id index) const { return {First.Get(index), Second.Get(index)}; }
  VIZLET_EXEC void Set(Id index, const ValueType& value) const requires WritablePortal<FirstPortal> &&
      WritablePortal<SecondPortal> {
    First.Set(index, value.first);
    Second.Set(index, value.second);
  }
};

/// The values of `N` portals of one type side by side, as `Vec`s.
template <ArrayPortal Portal, IdComponent N>
struct ArrayPortalSOA {
  using ValueType = Vec<typename Portal::ValueType, N>;

  Vec<Portal, N> Components;

  VIZLET_EXEC Id GetNumberOfValues() const { return Components[0].GetNumberOfValues(); }
  VIZLET_EXEC ValueType Get(Id index) const {
    ValueType value{};
    for (IdComponent i = 0; i < N; ++i) value[i] = Components[i].Get(index);
    return value;
  }
  VIZLET_EXEC void Set(Id index, const ValueType& value) const requires WritablePortal<Portal> {
    for (IdComponent i = 0; i < N; ++i) Components[i].Set(index, value[i]);
  }
};

/// The values of one portal, then those of another.
template <ArrayPortal FirstPortal, ArrayPortal SecondPortal>
struct ArrayPortalConcatenate {
  using ValueType = typename FirstPortal::ValueType;

  FirstPortal First;
  SecondPortal Second;

  VIZLET_EXEC Id GetNumberOfValues() const { return First.GetNumberOfValues() + Second.GetNumberOfValues(); }
  VIZLET_EXEC ValueType Get(Id index) const {
    const Id split = First.GetNumberOfValues();
    return index < split ? First.Get(index) : Second.Get(index - split);
  }
  VIZLET_EXEC void Set(Id index, const ValueType& value) const requires WritablePortal<FirstPortal> &&
      WritablePortal<SecondPortal> {
    const Id split = First.GetNumberOfValues();
    index < split ? First.Set(index, value) : Second.Set(index - split, value);
  }
};

}  // namespace vizlet::exec
