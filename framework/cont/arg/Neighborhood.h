// Arguments of neighbourhood worklets: a field's values around the visited element, and the boundary.
#pragma once

#include <vizlet/cont/arg/CellSet.h>
#include <vizlet/exec/BoundaryState.h>

namespace vizlet::exec::arg {

/// Where a run of a neighbourhood worklet stands: also its place in the grid.
class ThreadIndicesNeighborhood : public ThreadIndicesBasic {
public:
  VIZLET_EXEC ThreadIndicesNeighborhood(const ThreadIndicesBasic& basic, const BoundaryState& boundary)
      : ThreadIndicesBasic(basic), boundary_(boundary) {}

  VIZLET_EXEC const BoundaryState& GetBoundaryState() const { return boundary_; }
  VIZLET_EXEC Id3 GetInputIndex3D() const { return boundary_.IJK; }

private:
  BoundaryState boundary_;
};

using ThreadIndicesPointNeighborhood = ThreadIndicesNeighborhood;
using ThreadIndicesCellNeighborhood = ThreadIndicesNeighborhood;

/// Thread indices that know their place in a grid.
template <typename Indices>
concept NeighborhoodIndices = requires(const Indices& indices) {
  indices.GetBoundaryState();
};

/// Loads a `FieldNeighborhood`.
struct FetchTagArrayNeighborhoodIn {};

template <typename Portal>
struct Fetch<FetchTagArrayNeighborhoodIn, AspectTagDefault, Portal> : FetchLoadOnly {
  using ValueType = FieldNeighborhood<Portal>;
  VIZLET_EXEC ValueType Load(const NeighborhoodIndices auto& indices, const Portal& portal) const {
    return {portal, indices.GetBoundaryState()};
  }
};

struct AspectTagBoundary {};
struct Boundary : ExecutionSignatureTagOf<AspectTagBoundary> {};

template <typename FetchTag, typename Object>
struct Fetch<FetchTag, AspectTagBoundary, Object> : FetchLoadOnly {
  using ValueType = BoundaryState;
  VIZLET_EXEC ValueType Load(const NeighborhoodIndices auto& indices, const Object&) const {
    return indices.GetBoundaryState();
  }
};

}  // namespace vizlet::exec::arg
