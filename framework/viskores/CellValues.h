// More ways for a worklet to get the values at a cell's points.
#pragma once

#include <vizlet/cont/arg/CellSet.h>
#include <vizlet/exec/ArrayPortalPoints.h>
#include <vizlet/exec/CellInterpolate.h>
#include <vizlet/exec/VecFromPortal.h>
#include <vizlet/viskores/VecAxisAlignedPointCoordinates.h>

namespace vizlet {

/// Deduces the types of a `VecFromPortalPermute` from a pointer to its portal.
template <VecLike Indices, exec::ArrayPortal Portal>
VIZLET_EXEC VecFromPortalPermute<Indices, Portal> make_VecFromPortalPermute(const Indices* indices,
                                                                            const Portal* portal) {
  return {indices, *portal};
}

namespace exec {

/// The value at the parametric coordinates `at`, from the ids of the cell's points and a whole point field.
template <VecLike Ids, ArrayPortal Portal, std::floating_point P, CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellInterpolate(const Ids& points, const Portal& field, const Vec<P, 3>& at,
                                      Shape shape, typename Portal::ValueType& result) {
  return CellInterpolate(VecFromPortalPermute(points, field), at, shape, result);
}

/// A cell of a uniform grid has its points as a `VecAxisAlignedPointCoordinates`, on which worklets overload.
template <>
struct arg::Fetch<arg::FetchTagArrayTopologyMapIn, arg::AspectTagDefault,
                  ArrayPortalUniformPoints<FloatDefault>> : FetchLoadOnly {
  template <TopologyIndices Indices>
  VIZLET_EXEC auto Load(const Indices& indices, const ArrayPortalUniformPoints<FloatDefault>& portal) const {
    using Ids = typename Indices::IndicesIncidentType;
    const VecFromPortalPermute points(indices.GetIndicesIncident(), portal);
    if constexpr (StaticVecLike<Ids> && requires { indices.GetIndexLogical(); }) {
      Vec<Vec3f, Ids::NUM_COMPONENTS> corners;
      points.CopyInto(corners);
      constexpr IdComponent dimension = VecTraits<decltype(indices.GetIndexLogical())>::NUM_COMPONENTS;
      return VecAxisAlignedPointCoordinates<dimension>(corners, portal.GetSpacing());
    } else {
      return points;
    }
  }
};

}  // namespace exec
}  // namespace vizlet
