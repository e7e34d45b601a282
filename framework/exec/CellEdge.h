#pragma once

#include <vizlet/exec/detail/ShapeFunctions.h>

namespace vizlet::exec {

// Edges are numbered as in VTK and Viskores. Vertices and lines have none. A curved cell's are those between
// its corners, and a strip's those of its triangles. A `CellEdgesIn` argument has a polyhedron's too.

namespace detail {

/// Of a linear shape with `count` points.
VIZLET_EXEC constexpr IdComponent CountEdges(UInt8 shape, IdComponent count) {
  if (shape == CELL_SHAPE_TETRA || shape == CELL_SHAPE_PYRAMID) return 2 * (count - 1);
  if (shape == CELL_SHAPE_TRIANGLE_STRIP) return count < 3 ? 0 : 2 * count - 3;
  return CellShapeDimension(shape) == 3 ? count / 2 * 3 : CellShapeDimension(shape) == 2 ? count : 0;
}

/// The points at the ends of an edge.
VIZLET_EXEC inline IdComponent2 EdgeEnds(UInt8 shape, IdComponent count, IdComponent edge) {
  if (shape == CELL_SHAPE_TRIANGLE_STRIP) return {edge / 2, edge / 2 + 1 + edge % 2};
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
  const UInt8 linear = CellShapeOfCorners(shape.Id);
  // 41 is a convex point set.
  if (linear == CELL_SHAPE_POLYHEDRON || linear == 41) return ErrorCode::NeedsPolyhedronFaces;
  if (linear > CELL_SHAPE_HEXAGONAL_PRISM) return ErrorCode::InvalidShapeId;
  if (linear == CELL_SHAPE_EMPTY) return ErrorCode::Success;
  const IdComponent corners = CellCornerCount(shape.Id, pointCount);
  if (corners <= 0 || (linear == shape.Id ? pointCount != corners : pointCount < corners))
    return ErrorCode::InvalidNumberOfPoints;
  edgeCount = detail::CountEdges(linear, corners);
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
  point = detail::EdgeEnds(CellShapeOfCorners(shape.Id), CellCornerCount(shape.Id, pointCount), edge)[end];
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
