#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::reshape {

/// The `triangulate` filter.
plugin::Filter TriangulateFilter();

}  // namespace vizlet::reshape
