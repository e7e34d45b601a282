// What the filters that keep some of a mesh's cells share.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// Clears the bits of the cells that are not visible.
void ClearHiddenCells(const cont::DataSet& mesh, const cont::ArrayHandle<UInt8>& cellBits);

}  // namespace vizlet::cut
