// Arguments and execution tags for looking around the visited element: its neighbours and edges, and a
// field's values there.
#pragma once

#include <vizlet/cont/arg/Array.h>
#include <vizlet/exec/VecFromPortal.h>

namespace vizlet::cont::arg {

/// Pass the arrays of cont/neighbors/Neighbors.h, which specializes `TypeCheck` for them.
struct TypeCheckTagNeighbors {};
struct TypeCheckTagPointNeighbors {};
struct TypeCheckTagCellNeighbors {};
struct TypeCheckTagCellEdges {};

}  // namespace vizlet::cont::arg

namespace vizlet::exec {

/// The values of a portal at both ends of each of some edges, as a `Vec`-like of `Vec`s of two.
template <VecLike Edges, ArrayPortal Portal>
struct VecAtEnds {
  using ComponentType = Vec<typename Portal::ValueType, 2>;

  Edges Ends;
  Portal Values;

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return Ends.GetNumberOfComponents(); }
  VIZLET_EXEC ComponentType operator[](IdComponent edge) const {
    const Id2 ends = Ends[edge];
    return ComponentType(Values.Get(ends[0]), Values.Get(ends[1]));
  }
};

}  // namespace vizlet::exec

namespace vizlet::exec::arg {

/// A portal that no run writes to, so that any run may read any of it.
template <typename Portal>
concept InputPortal = ArrayPortal<Portal> && !WritablePortal<Portal>;

struct AspectTagWholeArray {};
struct AspectTagValuesAt {};

/// The portal to all of an input array, of which the run also gets its own share.
template <ExecutionSignatureTag Argument>
struct WholeArray : ExecutionSignatureTagOf<AspectTagWholeArray, Argument::INDEX> {};

/// The values of the input array `Argument` at the indices that the execution tag `Where` gives.
template <ExecutionSignatureTag Argument, ExecutionSignatureTag Where>
struct ValuesAt : ExecutionSignatureTagOf<AspectTagValuesAt, Argument::INDEX> {
  using PartnerTag = Where;
};

template <typename FetchTag, InputPortal Portal>
struct Fetch<FetchTag, AspectTagWholeArray, Portal> : FetchLoadOnly {
  VIZLET_EXEC const Portal& Load(const auto&, const Portal& portal) const { return portal; }
};

template <typename FetchTag, InputPortal Portal, typename PartnerFetch, typename Partner>
struct Fetch<FetchTag, AspectTagValuesAt, WithPartner<Portal, PartnerFetch, Partner>> : FetchLoadOnly {
  template <typename Indices>
  requires VecLike<decltype(PartnerFetch{}.Load(std::declval<const Indices&>(),
                                                std::declval<const Partner&>()))> VIZLET_EXEC auto
  Load(const Indices& indices, const WithPartner<Portal, PartnerFetch, Partner>& both) const {
    const auto where = PartnerFetch{}.Load(indices, both.Other);
    using Where = std::remove_const_t<decltype(where)>;
    if constexpr (VecLike<typename Where::ComponentType>) {
      return VecAtEnds<Where, Portal>{where, both.Own};
    } else {
      return VecFromPortalPermute<Where, Portal>(where, both.Own);
    }
  }
};

}  // namespace vizlet::exec::arg
