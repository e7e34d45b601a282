#pragma once

#include <utility>

#include <vizlet/cont/device/Device.h>
#include <vizlet/cont/device/Token.h>

namespace vizlet::cont {

/// The base of anything given to a worklet as an `ExecObject`. The derived class has
/// `PrepareForExecution(device, token)`, which returns what the worklet receives.
struct ExecutionObjectBase {};

/// The base of an object that also has `PrepareForControl()`, for use on the control side.
struct ExecutionAndControlObjectBase : ExecutionObjectBase {};

/// A type that can be given to a worklet as an `ExecObject`.
template <typename T>
concept ExecutionObject = std::derived_from<T, ExecutionObjectBase>;

}  // namespace vizlet::cont

/// Refuses to compile unless the type derives from `ExecutionObjectBase`.
#define VIZLET_IS_EXECUTION_OBJECT(...)                                            \
  static_assert(::vizlet::cont::ExecutionObject<std::remove_cvref_t<__VA_ARGS__>>, \
                #__VA_ARGS__ " is not an execution object")
