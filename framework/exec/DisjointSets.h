#pragma once

#include <vizlet/core/Pair.h>
#include <vizlet/exec/AtomicArrayExecutionObject.h>

namespace vizlet::exec {

// Sets of indices that all the runs of a worklet join at once. `parents` is an `AtomicArrayInOut` that starts
// as 0, 1, 2 and so on. Once all are joined, a set's root is its least member, whatever the order was.

/// The root of the set that holds `member`.
VIZLET_EXEC inline Id FindRoot(const AtomicArrayExecutionObject<Id>& parents, Id member) {
  for (Id parent = parents.Get(member); parent != member; parent = parents.Get(member)) {
    // Any ancestor is as good a parent, so this shortcut may race with others.
    const Id above = parents.Get(parent);
    if (above != parent) parents.Set(member, above);
    member = above;
  }
  return member;
}

/// Makes one set of those that hold `a` and `b`.
VIZLET_EXEC inline void JoinSets(const AtomicArrayExecutionObject<Id>& parents, Id a, Id b) {
  do {
    a = FindRoot(parents, a);
    b = FindRoot(parents, b);
    if (a < b) Swap(a, b);
  } while (a != b && !parents.CompareExchange(a, &a, b));
}

}  // namespace vizlet::exec
