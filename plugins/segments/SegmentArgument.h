// An argument for line segments in the plane, defined outside the framework: an array of 2D points, of which
// each two in a row are the ends of one segment.
#pragma once

#include <vizlet/cont/arg/ControlSignatureTagBase.h>
#include <vizlet/cont/array/ArrayHandleGroupVec.h>
#include <vizlet/core/TypeList.h>
#include <vizlet/exec/arg/ExecutionSignatureTagBase.h>

namespace vizlet::cont::arg {

/// Passes an array of floating-point `Vec`s of two components.
struct TypeCheckTag2DCoordinates {};

template <ArrayHandleType Array>
struct TypeCheck<TypeCheckTag2DCoordinates, Array> : ListHas<TypeListFieldVec2, typename Array::ValueType> {};

/// Pairs the points, of which there must be two for each input.
struct TransportTag2DLineSegmentsIn {};

template <ArrayHandleType Array, typename Device>
struct Transport<TransportTag2DLineSegmentsIn, Array, Device> {
  using ExecObjectType = typename ArrayHandleGroupVec<Array, 2>::ReadPortalType;

  ExecObjectType operator()(const Array& ends, const auto&, Id inputRange, Id, Token& token) const {
    CheckArgumentSize(ends.GetNumberOfValues(), 2 * inputRange, "ends of segments");
    return ArrayHandleGroupVec<Array, 2>(ends).PrepareForInput(Device{}, token);
  }
};

}  // namespace vizlet::cont::arg

namespace vizlet::exec::arg {

/// Loads both ends of the input's segment or, through an aspect, one of them.
struct FetchTag2DLineSegmentsIn {};

template <IdComponent End>
struct AspectTagSegmentEnd {};

template <ArrayPortal Portal>
struct Fetch<FetchTag2DLineSegmentsIn, AspectTagDefault, Portal> : FetchLoadOnly {
  using ValueType = typename Portal::ValueType;
  VIZLET_EXEC ValueType Load(const auto& indices, const Portal& segments) const {
    return segments.Get(indices.GetInputIndex());
  }
};

template <IdComponent End, ArrayPortal Portal>
struct Fetch<FetchTag2DLineSegmentsIn, AspectTagSegmentEnd<End>, Portal> : FetchLoadOnly {
  using ValueType = typename Portal::ValueType::ComponentType;
  VIZLET_EXEC ValueType Load(const auto& indices, const Portal& segments) const {
    return segments.Get(indices.GetInputIndex())[End];
  }
};

}  // namespace vizlet::exec::arg
