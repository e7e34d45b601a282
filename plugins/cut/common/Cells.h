// What the filters that keep some of a mesh's cells share.
#pragma once

#include <vizlet/cont/Subset.h>
#include <vizlet/mesh/Results.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>
#include <vizlet/worklet/WorkletMapTopology.h>

namespace vizlet::cut {

/// Clears the bits of the cells that are not visible.
void ClearHiddenCells(const cont::DataSet& mesh, const cont::ArrayHandle<UInt8>& cellBits);

}  // namespace vizlet::cut
