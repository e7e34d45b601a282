#include "clip/Steps.h"

namespace vizlet::cut::clip {

void AssignBoundaryCells(const cont::DataSet& mesh, const ArrayHandle<UInt8>& sidesOfCells) {
  const ArrayHandle<Id> tied = cont::ListIf(sidesOfCells, [](UInt8 sides) { return sides == Tied; });
  if (tied.GetNumberOfValues() == 0) return;
  const ArrayHandle<Id> touching =
      cont::ListIf(sidesOfCells, [](UInt8 sides) { return (sides & Tied) != 0; });
  const cont::CellSet& cells = mesh.GetCellSet();
  const ArrayHandle<UInt8> shapes = cells.GetShapes();
  const cont::ArrayHandleIndices offsets = cells.GetOffsets();
  const cont::ArrayHandleIndices connectivity = cells.GetConnectivity();
  const exec::IndexLists points{offsets.ReadPortal(), connectivity.ReadPortal()};
  const auto getDimension = [shape = shapes.ReadSpan().data()](Id cell) {
    return GetCellTypeInfo(shape[cell]).Dimension;
  };
  const IdComponent highest = cont::GetHighestDimension(mesh);

  struct Boundary {
    Id FirstPoint;
    Id Cell;
    /// Of the cells that have all its points.
    UInt8 Sides = 0;
  };
  std::vector<Boundary> boundaries;
  for (const Id cell : tied.ReadSpan()) {
    if (getDimension(cell) < highest) boundaries.push_back({points.GetIndices(cell)[0], cell});
  }
  if (boundaries.empty()) return;
  std::ranges::sort(boundaries, {}, &Boundary::FirstPoint);

  UInt8* const sides = sidesOfCells.WriteSpan().data();
  std::vector<Id> own;
  for (const Id cell : touching.ReadSpan()) {
    if (getDimension(cell) < highest) continue;
    own.clear();
    for (const Id point : points.GetIndices(cell)) own.push_back(point);
    std::ranges::sort(own);
    for (const Id point : own) {
      for (Boundary& boundary : FindRun(boundaries, point, &Boundary::FirstPoint)) {
        bool hasAll = true;
        for (const Id its : points.GetIndices(boundary.Cell))
          hasAll = hasAll && std::ranges::binary_search(own, its);
        if (!hasAll) continue;
        boundary.Sides |= static_cast<UInt8>(sides[cell] == Tied ? Below | Above : sides[cell] & ~Tied);
      }
    }
  }
  for (const Boundary& boundary : boundaries) {
    if (boundary.Sides == Below || boundary.Sides == Above) sides[boundary.Cell] |= boundary.Sides;
  }
}

}  // namespace vizlet::cut::clip
