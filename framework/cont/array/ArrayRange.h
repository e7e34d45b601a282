#pragma once

#include <vector>

#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/core/Range.h>

namespace vizlet::cont {

/// The least and greatest finite value of each component. A range is empty where there is none, as in
/// an array of text.
VIZLET_EXPORT std::vector<Range> ComputeRanges(const UnknownArrayHandle& array);

}  // namespace vizlet::cont
