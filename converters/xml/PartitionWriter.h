#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Writes a .vtpd with a part for each piece of one mesh. Blocks become its pieces.
void WritePartitions(const DataTree& tree, FileOutput& output);

/// Writes a .vtpc with a part for each piece of each leaf. The tree's groups become its assembly.
void WritePartitionedCollection(const DataTree& tree, FileOutput& output);

}  // namespace vizlet::converters::detail
