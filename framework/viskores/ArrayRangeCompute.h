#pragma once

#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/core/Range.h>

namespace vizlet::cont {

/// The range of each component, leaving out NaN, and infinities too if `finiteOnly`. With a mask, only
/// values whose entry in it is not zero count.
VIZLET_EXPORT ArrayHandle<Range> ArrayRangeCompute(const UnknownArrayHandle& array, bool finiteOnly = false,
                                                   DeviceAdapterId device = DeviceAdapterTagAny{});
VIZLET_EXPORT ArrayHandle<Range> ArrayRangeCompute(const UnknownArrayHandle& array,
                                                   const ArrayHandle<UInt8>& mask, bool finiteOnly = false,
                                                   DeviceAdapterId device = DeviceAdapterTagAny{});

/// The same for the lengths of the values.
VIZLET_EXPORT Range ArrayRangeComputeMagnitude(const UnknownArrayHandle& array, bool finiteOnly = false,
                                               DeviceAdapterId device = DeviceAdapterTagAny{});
VIZLET_EXPORT Range ArrayRangeComputeMagnitude(const UnknownArrayHandle& array,
                                               const ArrayHandle<UInt8>& mask, bool finiteOnly = false,
                                               DeviceAdapterId device = DeviceAdapterTagAny{});

}  // namespace vizlet::cont
