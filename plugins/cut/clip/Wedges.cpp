// Programs disagree on which way a wedge is wound. A clip makes them as VTK now does, with the base running
// anticlockwise as seen from the top, so it turns the wedges that it passes on to match.
#include <algorithm>

#include <vizlet/cont/Winding.h>
#include <vizlet/core/CellTraits.h>

#include "clip/Steps.h"
#include "contour/LevelSet.h"

namespace vizlet::cut::clip {
namespace {

VIZLET_EXEC bool IsWedge(UInt8 shape) { return CellShapeOfCorners(shape) == CELL_SHAPE_WEDGE; }

struct ListMirroredWedges : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint corners, EmitOut cells);
  using ExecutionSignature = void(InputIndex, CellShape, _2, _3);

  VIZLET_EXEC void operator()(Id cell, auto shape, const auto& corners, auto& cells) const {
    if (!IsWedge(shape.Id)) return;
    const auto edge = [&](IdComponent from, IdComponent to) { return corners[to] - corners[from]; };
    if (TripleProduct(edge(0, 1) + edge(3, 4), edge(0, 2) + edge(3, 5),
                      edge(0, 3) + edge(1, 4) + edge(2, 5)) < 0)
      cells(cell);
  }
};

}  // namespace

bool HasWedges(const cont::DataSet& mesh) {
  return std::ranges::any_of(mesh.GetCellSet().GetShapeCounts(), IsWedge, &cont::ShapeCount::Shape);
}

cont::DataSet WithUprightWedges(cont::DataSet mesh) {
  ArrayHandle<Id> mirrored;
  cont::Invoker{}(ListMirroredWedges{}, mesh.GetCellSet().ResetCellSetList<cont::CellSetListUnstructured>(),
                  mesh.GetCoordinateSystem().GetPoints(), mirrored);
  if (mirrored.GetNumberOfValues() > 0) mesh.SetCellSet(cont::ReverseSolids(mesh, mirrored));
  return mesh;
}

}  // namespace vizlet::cut::clip
