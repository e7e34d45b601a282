// An argument that every run of a worklet gets whole: an object of the user's own.
#pragma once

#include <vizlet/cont/arg/ControlSignatureTagBase.h>
#include <vizlet/cont/device/ExecutionObjectBase.h>
#include <vizlet/exec/ArrayPortal.h>
#include <vizlet/exec/arg/ExecutionSignatureTagBase.h>

namespace vizlet::cont::arg {

/// Passes a class derived from `ExecutionObjectBase`.
struct TypeCheckTagExecObject {};

template <typename Type>
struct TypeCheck<TypeCheckTagExecObject, Type> : std::bool_constant<ExecutionObject<Type>> {};

/// Calls the object's `PrepareForExecution(device, token)`.
struct TransportTagExecObject {};

template <typename Object, typename Device>
requires requires(Object& object, Token& token) { object.PrepareForExecution(Device{}, token); }
struct Transport<TransportTagExecObject, Object, Device> {
  using ExecObjectType = std::remove_cvref_t<decltype(std::declval<Object&>().PrepareForExecution(
      Device{}, std::declval<Token&>()))>;
  ExecObjectType operator()(auto&& object, const auto&, Id, Id, Token& token) const {
    return object.PrepareForExecution(Device{}, token);
  }
};

}  // namespace vizlet::cont::arg

namespace vizlet::exec::arg {

/// A portal that cannot write, or an object that declares `static constexpr bool IsReadOnly = true`.
template <typename Object>
concept ReadOnlyObject = (ArrayPortal<Object> && !WritablePortal<Object>) || Object::IsReadOnly;

/// Loads the execution object itself.
struct FetchTagExecObject {};

template <typename Object>
struct Fetch<FetchTagExecObject, AspectTagDefault, Object> : FetchLoadOnly {
  using ValueType = Object;
  /// A worklet may change its own copy of an object. A read-only one may be large, so it is not copied.
  using Loaded = std::conditional_t<ReadOnlyObject<Object>, const Object&, Object>;
  VIZLET_EXEC Loaded Load(const auto&, const Object& object) const { return object; }
};

}  // namespace vizlet::exec::arg
