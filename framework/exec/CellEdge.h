#pragma once

#include <vizlet/exec/detail/ShapeFunctions.h>

namespace vizlet::exec {

// Edges are numbered as in VTK and Viskores. Vertices and lines have none.

namespace detail {

/// The points at the ends of an edge.
VIZLET_EXEC inline IdComponent2 EdgeEnds(UInt8 shape, IdComponent count, IdComponent edge) {
  // Each shape has a ring of edges around its base, a second around its top if it has one, and then
  // the edges that rise from the base.
  const bool pointed = shape == CELL_SHAPE_TETRA || shape == CELL_SHAPE_PYRAMID;
  const IdComponent ring = CellShapeDimension(shape) == 2 ? count : pointed ? count - 1 : count / 2;
  const IdComponent level = edge / ring;
  IdComponent from = edge % ring;
  const bool box = shape == CELL_SHAPE_HEXAHEDRON || shape == CELL_SHAPE_VOXEL || shape == CELL_SHAPE_PIXEL;
  IdComponent2 ends(level * ring + from, level * ring + (from + 1) % ring);
  if (level == (pointed ? 1 : 2)) {
    if (box) from = SwapFarCorners(from);
    ends = {from, pointed ? ring : from + ring};
  } else if (box && from >= 2) {
    // All the edges of a box point the way its axes do.
    ends = {ends[1], ends[0]};
  }
  if (shape == CELL_SHAPE_VOXEL || shape == CELL_SHAPE_PIXEL)
    return {SwapFarCorners(ends[0]), SwapFarCorners(ends[1])};
  return ends;
}

}  // namespace detail

/// How many edges the cell has.
template <CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellEdgeNumberOfEdges(IdComponent pointCount, Shape shape, IdComponent& edgeCount) {
  edgeCount = 0;
  if (shape.Id == CELL_SHAPE_EMPTY) return ErrorCode::Success;
  VIZLET_RETURN_ON_ERROR(CheckCell(shape.Id, pointCount));
  if (shape.Id == CELL_SHAPE_TETRA || shape.Id == CELL_SHAPE_PYRAMID) {
    edgeCount = 2 * (pointCount - 1);
  } else if (CellShapeDimension(shape.Id) >= 2) {
    edgeCount = CellShapeDimension(shape.Id) == 2 ? pointCount : pointCount / 2 * 3;
  }
  return ErrorCode::Success;
}

/// Which of the cell's points is `end`, 0 or 1, of an edge; -1 on failure.
template <CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellEdgeLocalIndex(IdComponent pointCount, IdComponent end, IdComponent edge,
                                         Shape shape, IdComponent& point) {
  point = -1;
  IdComponent edgeCount = 0;
  VIZLET_RETURN_ON_ERROR(CellEdgeNumberOfEdges(pointCount, shape, edgeCount));
  if (end < 0 || end > 1) return ErrorCode::InvalidPointId;
  if (edge < 0 || edge >= edgeCount) return ErrorCode::InvalidEdgeId;
  point = detail::EdgeEnds(shape.Id, pointCount, edge)[end];
  return ErrorCode::Success;
}

/// The ids of an edge's points, lower first, which are the same in every cell that shares it.
template <CellShapeTagType Shape, VecLike PointIds>
VIZLET_EXEC ErrorCode CellEdgeCanonicalId(IdComponent pointCount, IdComponent edge, Shape shape,
                                          const PointIds& pointIds, Id2& id) {
  id = Id2(-1);
  IdComponent2 ends(0);
  for (IdComponent end = 0; end < 2; ++end)
    VIZLET_RETURN_ON_ERROR(CellEdgeLocalIndex(pointCount, end, edge, shape, ends[end]));
  const Id a = pointIds[ends[0]];
  const Id b = pointIds[ends[1]];
  id = {Min(a, b), Max(a, b)};
  return ErrorCode::Success;
}

}  // namespace vizlet::exec
