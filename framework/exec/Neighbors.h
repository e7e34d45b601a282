// What a worklet sees of neighbours and edges. cont/neighbors/Neighbors.h makes them.
#pragma once

#include <vizlet/exec/CellEdge.h>
#include <vizlet/exec/CellParts.h>

namespace vizlet::exec {

/// The ids of the neighbours of one point or cell, each once.
struct NeighborIds {
  using ComponentType = Id;

  /// Empty on a grid, where the ids are `OnGrid`.
  ArrayPortalIndices Listed;
  Id First = 0;
  Vec<Id, 6> OnGrid{0};
  IdComponent Count = 0;

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return Count; }
  VIZLET_EXEC Id operator[](IdComponent index) const {
    VIZLET_CHECK_INDEX(index, Count);
    return Listed.GetNumberOfValues() > 0 ? Listed.Get(First + index) : OnGrid[index];
  }
};

/// The neighbours of each point or cell: from lists, or else those along the axes of a grid.
struct ArrayPortalNeighbors {
  using ValueType = NeighborIds;

  IndexLists Lists;
  Id3 Grid{1};
  Id Count = 0;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC NeighborIds Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    if (Lists.GetNumberOfElements() > 0)
      return {Lists.Indices, Lists.Offsets.Get(index), Vec<Id, 6>(0), Lists.GetNumberOfIndices(index)};
    NeighborIds ids;
    const Id3 at = LogicalIndex(index, Grid);
    const Id3 steps(1, Grid[0], Grid[0] * Grid[1]);
    for (IdComponent axis = 2; axis >= 0; --axis) {
      if (at[axis] > 0) ids.OnGrid[ids.Count++] = index - steps[axis];
    }
    for (IdComponent axis = 0; axis < 3; ++axis) {
      if (at[axis] + 1 < Grid[axis]) ids.OnGrid[ids.Count++] = index + steps[axis];
    }
    return ids;
  }
};

/// The edges of one cell, each as the ids of its two ends.
struct EdgeList {
  using ComponentType = Id2;

  /// The cell's points or, for a polyhedron, the ends of one edge after the other.
  PointList Points;
  /// The linear shape of the cell's corners, and their number.
  UInt8 Shape = CELL_SHAPE_EMPTY;
  IdComponent Corners = 0;

  VIZLET_EXEC IdComponent GetNumberOfComponents() const {
    if (Shape == CELL_SHAPE_POLYHEDRON) return Corners / 2;
    return CellShapeDimension(Shape) == 1 ? Max(Corners - 1, 0) : detail::CountEdges(Shape, Corners);
  }
  VIZLET_EXEC Id2 operator[](IdComponent edge) const {
    VIZLET_CHECK_INDEX(edge, GetNumberOfComponents());
    const IdComponent2 ends = Shape == CELL_SHAPE_POLYHEDRON   ? IdComponent2(2 * edge, 2 * edge + 1)
                              : CellShapeDimension(Shape) == 1 ? IdComponent2(edge, edge + 1)
                                                               : detail::EdgeEnds(Shape, Corners, edge);
    return {Points[ends[0]], Points[ends[1]]};
  }
};

/// The edges of each cell.
struct ArrayPortalCellEdges {
  using ValueType = EdgeList;

  CellParts Parts;
  /// The ends of the polyhedra's edges. Empty if there are none.
  IndexLists OfPolyhedra;
  Id Count = 0;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC EdgeList Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    const CellParts::Cell cell = Parts.GetCell(index);
    if (cell.Shape != CELL_SHAPE_POLYHEDRON)
      return {cell.Points, CellShapeOfCorners(cell.Shape), CellCornerCount(cell.Shape, cell.Points.Count)};
    const IdComponent ends = OfPolyhedra.GetNumberOfIndices(index);
    return {{.Ids = OfPolyhedra.Indices, .First = OfPolyhedra.Offsets.Get(index), .Count = ends},
            cell.Shape,
            ends};
  }
};

}  // namespace vizlet::exec
