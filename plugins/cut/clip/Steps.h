// The steps of a clip. Points are sorted by their side, and cells by their points. The result gets the cells
// that stay whole, then what `ClipByTable` cuts from the common shapes, and what `ClipByParts` cuts from the
// rest.
#pragma once

#include "clip/ClipMesh.h"
#include "common/Cells.h"

namespace vizlet::cut::clip {

using cont::ArrayHandle;

/// A point has one of these bits, and a cell those of its points.
enum Side : UInt8 { Below = 1, Tied = 2, Above = 4, Unknown = 8 };

struct Task {
  const cont::DataSet& Mesh;
  cont::ArrayHandleAnyNumbers Values;
  Float64 Level;
  Keep Kept;
  ArrayHandle<UInt8> Sides;
};

/// Each adds what is left of some cut cells to `result`. The first returns those that no table serves.
ArrayHandle<Id> ClipByTable(const Task& task, const ArrayHandle<Id>& cells, const cont::NewMesh& result);
void ClipByParts(const Task& task, const ArrayHandle<Id>& cells, const cont::NewMesh& result);

/// A face or an edge that lies on the level, and bounds cells of one side only, belongs to that side. Gives
/// such cells that side's bit.
void AssignBoundaryCells(const cont::DataSet& mesh, const ArrayHandle<UInt8>& sidesOfCells);

}  // namespace vizlet::cut::clip
