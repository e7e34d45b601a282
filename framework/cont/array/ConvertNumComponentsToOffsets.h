#pragma once

#include <vizlet/cont/array/UnknownArrayHandle.h>

namespace vizlet::cont {

/// Makes the offsets of groups with these integer lengths: one more than there are groups, from 0 up
/// to `total`.
VIZLET_EXPORT void ConvertNumComponentsToOffsets(const UnknownArrayHandle& lengths, ArrayHandle<Id>& offsets,
                                                 Id& total, DeviceAdapterId device = DeviceAdapterTagAny{});
VIZLET_EXPORT void ConvertNumComponentsToOffsets(const UnknownArrayHandle& lengths, ArrayHandle<Id>& offsets,
                                                 DeviceAdapterId device = DeviceAdapterTagAny{});
VIZLET_EXPORT ArrayHandle<Id> ConvertNumComponentsToOffsets(const UnknownArrayHandle& lengths, Id& total,
                                                            DeviceAdapterId device = DeviceAdapterTagAny{});
VIZLET_EXPORT ArrayHandle<Id> ConvertNumComponentsToOffsets(const UnknownArrayHandle& lengths,
                                                            DeviceAdapterId device = DeviceAdapterTagAny{});

}  // namespace vizlet::cont
