#pragma once

#include <vizlet/cont/data/CellLocator.h>
#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// The best locator for these cells and points: always the general one, which chooses its method itself.
template <CellSetType Cells, ArrayHandleType Points>
using CellLocatorChooser = CellLocatorGeneral;

/// Calls `function(locator, arguments...)` with a locator for the mesh.
void CastAndCallCellLocatorChooser(const CellSet& cells, const CoordinateSystem& points, auto&& function,
                                   auto&&... arguments) {
  CellLocatorGeneral locator;
  locator.SetCellSet(cells);
  locator.SetCoordinates(points);
  function(locator, arguments...);
}
void CastAndCallCellLocatorChooser(const DataSet& mesh, auto&& function, auto&&... arguments) {
  CastAndCallCellLocatorChooser(mesh.GetCellSet(), mesh.GetCoordinateSystem(), function, arguments...);
}

}  // namespace vizlet::cont
