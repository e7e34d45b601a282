#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Takes the levels of an AMR hierarchy, coarsest first, each a group of images along the axes. Names them,
/// and flags each cell that a finer level covers as refined, so that every place counts once.
VIZLET_EXPORT void NestLevels(std::vector<DataTree>& levels);

}  // namespace vizlet::converters::detail
