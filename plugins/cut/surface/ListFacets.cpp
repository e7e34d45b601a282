#include <utility>

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/worklet/WorkletMapTopology.h>

#include "common/Skin.h"

namespace vizlet::cut::skin {
namespace {

/// A quick look at every cell, which leaves few.
struct KeepCellsAtSkin : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint marks, ExecObject parts, EmitOut cells);
  using ExecutionSignature = void(InputIndex, CellShape, _2, _3, _4);

  VIZLET_EXEC void operator()(Id cell, auto shape, const auto& marks, const exec::CellParts& parts,
                              auto& cells) const {
    IdComponent marked = 0;
    for (IdComponent i = 0; i < marks.GetNumberOfComponents(); ++i) marked += marks[i];
    const bool isCommonSolid = shape.Id >= CELL_SHAPE_TETRA && shape.Id <= CELL_SHAPE_PYRAMID;
    if (marked >= 3 || (!isCommonSolid && parts.GetCell(cell).GetDimension() < 3)) cells(cell);
  }
};

struct ListFacets : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cells, ExecObject parts, WholeArrayIn marks, EmitOut facets);
  using ExecutionSignature = void(InputIndex, WholeArray<_1>, _2, _3, _4);

  VIZLET_EXEC void operator()(Id place, const auto& cells, const exec::CellParts& parts, const auto& marks,
                              auto& facets) const {
    const exec::PointList later = parts.GetCell(LookAhead(cells, place, 12)).Points;
    later.Ids.Prefetch(later.First);
    if (!facets.IsCounting) PrefetchPoints(parts.GetCell(LookAhead(cells, place, 4)).Points, parts.Points);
    const Id index = cells.Get(place);
    if (!parts.IsVisible(index)) return;
    const exec::CellParts::Cell cell = parts.GetCell(index);
    const IdComponent count = parts.GetNumberOfFacets(cell);
    if (cell.GetDimension() < 3) {
      facets(count, [&](IdComponent facet) { return Facet{index, facet, false}; });
      return;
    }
    bool isKnown = facets.IsCounting;
    bool isInverted = false;
    for (IdComponent facet = 0; facet < count; ++facet) {
      IdComponent corners = 0;
      IdComponent marked = 0;
      ForEachCorner(parts.GetFacet(cell, facet), [&](Id point) {
        ++corners;
        marked += marks.Get(point);
      });
      if (corners < 3 || marked < corners) continue;
      if (!std::exchange(isKnown, true)) isInverted = parts.IsInverted(cell);
      facets({index, facet, isInverted});
    }
  }
};

/// Runs for each row of cells. Unless some are hidden, only the ends of an inner row can have a free side.
struct ListFreeSides : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rows, ExecObject parts, EmitOut facets);

  Id3 Cells;
  /// The step to the neighbour behind each facet.
  Vec<Id3, 6> Steps;
  bool HidesCells;
  /// Otherwise, all cells are wound like the first.
  bool IsCurvilinear;
  bool IsFirstInverted = false;

  VIZLET_EXEC void operator()(Id row, const exec::CellParts& parts, auto& facets) const {
    Id3 ijk = exec::LogicalIndex(row * Cells[0], Cells);
    const bool isInner =
        !HidesCells && ijk[1] > 0 && ijk[2] > 0 && ijk[1] + 1 < Cells[1] && ijk[2] + 1 < Cells[2];
    for (; ijk[0] < Cells[0]; ijk[0] += isInner && Cells[0] > 1 ? Cells[0] - 1 : 1) {
      const Id cell = row * Cells[0] + ijk[0];
      if (!parts.IsVisible(cell)) continue;
      bool isKnown = facets.IsCounting || !IsCurvilinear;
      bool isInverted = IsFirstInverted;
      for (IdComponent facet = 0; facet < 6; ++facet) {
        const Id3 other = ijk + Steps[facet];
        const bool exists = other[0] >= 0 && other[1] >= 0 && other[2] >= 0 && other[0] < Cells[0] &&
                            other[1] < Cells[1] && other[2] < Cells[2];
        if (exists && parts.IsVisible(exec::FlatIndex(other, Cells))) continue;
        if (!std::exchange(isKnown, true)) isInverted = parts.IsInverted(parts.GetCell(cell));
        facets({cell, facet, isInverted});
      }
    }
  }
};

}  // namespace

ArrayHandle<Facet> ListMarkedFacets(const cont::DataSet& mesh, const cont::CellParts& parts,
                                    const ArrayHandle<UInt8>& marks) {
  const cont::Invoker invoke;
  ArrayHandle<Id> cells;
  if (parts.HasDimension(3)) {
    using CellSets =
        ListAppend<List<cont::CellSetTetrahedra, cont::CellSetHexahedra>, cont::CellSetListUnstructured>;
    invoke(KeepCellsAtSkin{}, mesh.GetCellSet().ResetCellSetList<CellSets>(), marks, parts, cells);
  } else {
    cells = cont::StoreOnDevice(cont::ArrayHandleIndex(mesh.GetNumberOfCells()));
  }
  ArrayHandle<Facet> facets;
  invoke(ListFacets{}, cells, parts, marks, facets);
  return facets;
}

ArrayHandle<Facet> ListGridFacets(const cont::DataSet& grid, const cont::CellParts& parts) {
  const Id3 points = grid.GetCellSet().GetExtent().PointDimensions;
  ListFreeSides list{};
  list.Cells = points - Id3(1);
  list.HidesCells = parts.HidesCells();
  list.IsCurvilinear = grid.GetCoordinateSystem().GetKind() == cont::CoordinatesKind::Explicit;
  cont::Token token;
  const exec::CellParts onHost = parts.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  list.IsFirstInverted = onHost.IsInverted(onHost.GetCell(0));
  for (IdComponent facet = 0; facet < 6; ++facet) {
    Id3 sum(0);
    ForEachCorner(onHost.GetFacet(onHost.GetCell(0), facet),
                  [&](Id point) { sum += exec::LogicalIndex(point, points); });
    list.Steps[facet] = sum / Id{2} - Id3(1);
  }
  ArrayHandle<Facet> facets;
  cont::Invoker{}(list, cont::ArrayHandleIndex(list.Cells[1] * list.Cells[2]), parts, facets);
  return facets;
}

}  // namespace vizlet::cut::skin
