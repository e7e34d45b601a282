#pragma once

#include <vizlet/cont/data/DataTree.h>

namespace vizlet::cont {

/// Checks all that filters take on trust: cell types and sizes, offsets, point ids, the faces of polyhedra,
/// and the lengths of fields and pieces. A cell may have more points than its type needs. Throws
/// `ErrorBadValue` for the first fault, which is the same one at any thread count.
VIZLET_EXPORT void Validate(const DataSet& data);

/// The same for every leaf. The error names the block.
VIZLET_EXPORT void Validate(const DataTree& tree);

/// Checks that offsets start at 0, never fall, and end at `total`. `item` names what each is the start of.
VIZLET_EXPORT void ValidateOffsets(const ArrayHandleIndices& offsets, Id total, const char* item);

}  // namespace vizlet::cont
