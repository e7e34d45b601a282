#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/cont/device/ScalarType.h>

namespace vizlet::cont::detail {

/// Puts `count` numbers in rising order. Equal ones, such as 0 and -0, keep their order.
VIZLET_EXPORT void RadixSort(DeviceAdapterId device, ScalarType type, void* numbers, Id count);

/// The indices of `count` keys of `components` numbers each, in the order that sorts them stably.
VIZLET_EXPORT ArrayHandle<Id> RadixSortedOrder(DeviceAdapterId device, ScalarType type,
                                               IdComponent components, const void* keys, Id count);

}  // namespace vizlet::cont::detail
