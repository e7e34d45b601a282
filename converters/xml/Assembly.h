#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Arranges the blocks of a partitioned collection in the named groups of its assembly, which is the XML of a
/// `vtkDataAssembly`. A block that several groups list is in the first, and a named empty slot in the others,
/// so that it counts once. Blocks that none lists come last.
VIZLET_EXPORT void ArrangeByAssembly(DataTree& collection, const std::string& assembly);

}  // namespace vizlet::converters::detail
