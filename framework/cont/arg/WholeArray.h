// Arguments that give every run of a worklet a whole array, of any length, as a portal.
#pragma once

#include <vizlet/cont/arg/Array.h>
#include <vizlet/cont/arg/ExecObject.h>

namespace vizlet::cont::arg {

struct TransportTagWholeArrayIn {};
/// The array is allocated by the caller, and keeps its length.
struct TransportTagWholeArrayOut {};
struct TransportTagWholeArrayInOut {};

template <typename Array, typename Device>
struct Transport<TransportTagWholeArrayIn, Array, Device> {
  using ExecObjectType = typename Array::ReadPortalType;
  ExecObjectType operator()(const Array& array, const auto&, Id, Id, Token& token) const {
    return array.PrepareForInput(Device{}, token);
  }
};

template <typename Array, typename Device>
struct Transport<TransportTagWholeArrayInOut, Array, Device> {
  using ExecObjectType = typename Array::WritePortalType;
  ExecObjectType operator()(const Array& array, const auto&, Id, Id, Token& token) const {
    return array.PrepareForInPlace(Device{}, token);
  }
};

/// Values that the worklet does not write are kept, since callers fill such an array first.
template <typename Array, typename Device>
struct Transport<TransportTagWholeArrayOut, Array, Device>
    : Transport<TransportTagWholeArrayInOut, Array, Device> {};

}  // namespace vizlet::cont::arg
