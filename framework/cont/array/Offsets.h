#pragma once

#include <vizlet/cont/array/ArrayHandle.h>

namespace vizlet::cont {

/// Replaces each count with the sum of those before it, in parallel, and returns the sum of all.
VIZLET_EXPORT Id CountsToOffsets(std::span<Id> counts, DeviceAdapterId device = DeviceAdapterTagAny{});

}  // namespace vizlet::cont
