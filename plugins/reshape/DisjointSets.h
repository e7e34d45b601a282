// Sets that many threads join at once. `parents` is an atomic array that starts as 0, 1, 2 and so on. A set's
// root is its lowest member, whatever the order of the joins.
#pragma once

#include <vizlet/cont/ArrayHandleImplicit.h>
#include <vizlet/cont/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::reshape {

using Parents = exec::AtomicArrayExecutionObject<Id>;

VIZLET_EXEC inline Id FindRoot(const Parents& parents, Id member) {
  for (Id parent = parents.Get(member); parent != member; parent = parents.Get(member)) {
    // Any ancestor will do, so it does not matter which thread's shortcut stays.
    const Id ancestor = parents.Get(parent);
    if (ancestor != parent) parents.Set(member, ancestor);
    member = ancestor;
  }
  return member;
}

VIZLET_EXEC inline void Unite(const Parents& parents, Id a, Id b) {
  while (true) {
    a = FindRoot(parents, a);
    b = FindRoot(parents, b);
    Id higher = Max(a, b);
    if (a == b || parents.CompareExchange(higher, &higher, Min(a, b))) return;
  }
}

struct FindEachRoot : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn member, AtomicArrayInOut parents, FieldOut root);
  static constexpr bool HasVectorVariants = false;

  VIZLET_EXEC void operator()(Id member, const Parents& parents, Id& root) const {
    root = FindRoot(parents, member);
  }
};

/// A set of its own for each of `count` members.
inline cont::ArrayHandle<Id> MakeSets(Id count) { return cont::Snapshot(cont::ArrayHandleIndex(count)); }

/// The root of each member.
inline cont::ArrayHandle<Id> FindRoots(const cont::ArrayHandle<Id>& parents) {
  cont::ArrayHandle<Id> roots;
  cont::Invoker{}(FindEachRoot{}, cont::ArrayHandleIndex(parents.GetNumberOfValues()), parents, roots);
  return roots;
}

}  // namespace vizlet::reshape
