// The control side of `exec::FindRoot` and `exec::JoinSets`.
#pragma once

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/exec/DisjointSets.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::reshape {

using Parents = exec::AtomicArrayExecutionObject<Id>;

struct FindEachRoot : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn member, AtomicArrayInOut parents, FieldOut root);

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
