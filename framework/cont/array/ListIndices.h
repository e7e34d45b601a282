#pragma once

#include <functional>

#include <vizlet/cont/array/ArrayHandle.h>

namespace vizlet::cont {

/// The indices at which `flags` is true, rising.
VIZLET_EXPORT ArrayHandle<Id> ListTrue(const ArrayHandle<bool>& flags);

/// The indices of the codes that `wanted` is true of. It is asked once about each of the 256.
VIZLET_EXPORT ArrayHandle<Id> ListIf(const ArrayHandle<UInt8>& codes,
                                     const std::function<bool(UInt8)>& wanted);

}  // namespace vizlet::cont
