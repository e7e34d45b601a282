// Arguments that give each run of a worklet one value of an array.
#pragma once

#include <vizlet/cont/arg/ControlSignatureTagBase.h>
#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/arg/ExecutionSignatureTagBase.h>

namespace vizlet::cont::arg {

/// Passes any array; an array that can be written; the same.
struct TypeCheckTagArrayIn {};
struct TypeCheckTagArrayOut {};
struct TypeCheckTagArrayInOut {};

template <typename Type>
struct TypeCheck<TypeCheckTagArrayIn, Type> : std::bool_constant<ArrayHandleType<Type>> {};
template <typename Type>
struct TypeCheck<TypeCheckTagArrayOut, Type> : std::bool_constant<WritableArray<Type>> {};
template <typename Type>
struct TypeCheck<TypeCheckTagArrayInOut, Type> : std::bool_constant<WritableArray<Type>> {};

/// Reads an array that has a value for each input.
struct TransportTagArrayIn {};
/// Allocates a value for each output.
struct TransportTagArrayOut {};
/// Changes an array that has a value for each output.
struct TransportTagArrayInOut {};

template <typename Array, typename Device>
struct Transport<TransportTagArrayIn, Array, Device> {
  using ExecObjectType = typename Array::ReadPortalType;
  ExecObjectType operator()(const Array& array, const auto&, Id inputRange, Id, Token& token) const {
    CheckArgumentSize(array.GetNumberOfValues(), inputRange, "inputs");
    return array.PrepareForInput(Device{}, token);
  }
};

template <typename Array, typename Device>
struct Transport<TransportTagArrayOut, Array, Device> {
  using ExecObjectType = typename Array::WritePortalType;
  ExecObjectType operator()(const Array& array, const auto&, Id, Id outputRange, Token& token) const {
    return array.PrepareForOutput(outputRange, Device{}, token);
  }
};

template <typename Array, typename Device>
struct Transport<TransportTagArrayInOut, Array, Device> {
  using ExecObjectType = typename Array::WritePortalType;
  ExecObjectType operator()(const Array& array, const auto&, Id, Id outputRange, Token& token) const {
    CheckArgumentSize(array.GetNumberOfValues(), outputRange, "outputs");
    return array.PrepareForInPlace(Device{}, token);
  }
};

}  // namespace vizlet::cont::arg

namespace vizlet::exec::arg {

/// Loads the value at the input index.
struct FetchTagArrayDirectIn {};
/// Stores at the output index. The worklet starts from a zero value.
struct FetchTagArrayDirectOut {};
/// Loads and stores at the output index.
struct FetchTagArrayDirectInOut {};

template <typename Portal>
struct Fetch<FetchTagArrayDirectIn, AspectTagDefault, Portal> : FetchLoadOnly {
  using ValueType = typename Portal::ValueType;
  VIZLET_EXEC ValueType Load(const auto& indices, const Portal& portal) const {
    return portal.Get(indices.GetInputIndex());
  }
};

template <typename Portal>
struct Fetch<FetchTagArrayDirectInOut, AspectTagDefault, Portal> {
  using ValueType = typename Portal::ValueType;
  VIZLET_EXEC ValueType Load(const auto& indices, const Portal& portal) const {
    return portal.Get(indices.GetOutputIndex());
  }
  template <std::convertible_to<ValueType> Value>
  VIZLET_EXEC void Store(const auto& indices, const Portal& portal, const Value& value) const {
    portal.Set(indices.GetOutputIndex(), static_cast<ValueType>(value));
  }
};

template <typename Portal>
struct Fetch<FetchTagArrayDirectOut, AspectTagDefault, Portal>
    : Fetch<FetchTagArrayDirectInOut, AspectTagDefault, Portal> {
  using ValueType = typename Portal::ValueType;
  VIZLET_EXEC ValueType Load(const auto& indices, const Portal& portal) const {
    // A value of variable length is a window onto the array, so it has to come from there.
    if constexpr (VecLike<ValueType> && !StaticVecLike<ValueType> &&
                  requires(ValueType value) { value.GetPortal(); }) {
      return portal.Get(indices.GetOutputIndex());
    } else {
      return ValueType();
    }
  }
};

/// A portal whose values cannot be changed themselves, and which opens something else for the worklet to
/// change.
template <typename Portal>
concept OpensValues = requires(const Portal& portal) {
  portal.Open(Id{}, CopyFlag::On);
};

template <OpensValues Portal, CopyFlag Keep>
struct FetchOpened {
  VIZLET_EXEC auto Load(const auto& indices, const Portal& portal) const {
    return portal.Open(indices.GetOutputIndex(), Keep);
  }
  VIZLET_EXEC void Store(const auto& indices, const Portal& portal, const VecLike auto& value) const {
    portal.Set(indices.GetOutputIndex(), value);
  }
};
template <OpensValues Portal>
struct Fetch<FetchTagArrayDirectInOut, AspectTagDefault, Portal> : FetchOpened<Portal, CopyFlag::On> {};
template <OpensValues Portal>
struct Fetch<FetchTagArrayDirectOut, AspectTagDefault, Portal> : FetchOpened<Portal, CopyFlag::Off> {};

}  // namespace vizlet::exec::arg
