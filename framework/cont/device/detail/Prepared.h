#pragma once

#include <vizlet/cont/device/ExecutionObjectBase.h>

namespace vizlet::cont::detail {

/// What is called on `device` for a function object: itself, unless it is an execution object.
template <typename Function>
auto Prepared(Function function, DeviceAdapterId device, Token& token) {
  if constexpr (ExecutionObject<Function>) {
    return function.PrepareForExecution(device, token);
  } else {
    return function;
  }
}

template <typename Function>
using PreparedType =
    decltype(Prepared(std::declval<Function>(), DeviceAdapterTagAny{}, std::declval<Token&>()));

}  // namespace vizlet::cont::detail
