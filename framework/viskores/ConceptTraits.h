#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/cont/data/CellSet.h>

namespace vizlet::cont::internal {

// The concepts as the traits that type checks and transports written for Viskores ask for.

template <typename T>
struct ArrayHandleCheck : std::bool_constant<ArrayHandleType<std::remove_cvref_t<std::remove_pointer_t<T>>>> {
};
template <typename T>
using IsWritableArrayHandle = std::bool_constant<WritableArray<std::remove_cvref_t<T>>>;
template <typename T>
struct CellSetCheck : std::bool_constant<CellSetType<std::remove_cvref_t<std::remove_pointer_t<T>>>> {};
template <typename T>
using IsExecutionObjectBase = std::bool_constant<ExecutionObject<std::remove_cvref_t<T>>>;

/// What an execution object gives on a device, and on the control side.
auto CallPrepareForExecution(auto&& object, DeviceTagType auto device, Token& token) {
  return object.PrepareForExecution(device, token);
}
auto CallPrepareForControl(auto&& object) { return object.PrepareForControl(); }
template <typename Object, typename Device = DeviceAdapterId>
using ExecutionObjectType =
    decltype(CallPrepareForExecution(std::declval<Object>(), std::declval<Device>(), std::declval<Token&>()));
template <typename Object>
using ControlObjectType = decltype(CallPrepareForControl(std::declval<Object>()));

}  // namespace vizlet::cont::internal
