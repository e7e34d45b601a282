#pragma once

#include <vizlet/core/CellTraits.h>
#include <vizlet/core/Vec.h>

namespace vizlet::derive {

/// The far ends of the three edges at a corner of a tetrahedron, voxel, hexahedron or wedge, or of a
/// pyramid's base. They are right-handed where the base runs anticlockwise as seen from the rest of the cell.
VIZLET_EXEC constexpr IdComponent3 GetCornerEnds(UInt8 shape, IdComponent corner) {
  if (shape == CELL_SHAPE_TETRA && corner == 3) return {0, 2, 1};
  const auto renumber = [shape](IdComponent i) { return shape == CELL_SHAPE_VOXEL ? SwapFarCorners(i) : i; };
  const IdComponent ring = shape == CELL_SHAPE_TETRA || shape == CELL_SHAPE_WEDGE ? 3 : 4;
  const bool isOnTop = corner >= ring;
  const IdComponent first = isOnTop ? ring : 0;
  const IdComponent place = renumber(corner - first);
  const IdComponent next = first + renumber(place + 1 < ring ? place + 1 : 0);
  const IdComponent before = first + renumber(place > 0 ? place - 1 : ring - 1);
  if (isOnTop) return {before, next, corner - ring};
  return {next, before, shape == CELL_SHAPE_TETRA || shape == CELL_SHAPE_PYRAMID ? ring : corner + ring};
}

/// How many of a shape's leading points are such corners.
VIZLET_EXEC constexpr IdComponent CountCorners(UInt8 shape) {
  if (shape < CELL_SHAPE_TETRA || shape > CELL_SHAPE_PYRAMID) return 0;
  return shape == CELL_SHAPE_PYRAMID ? 4 : CellShapePointCount(shape);
}

}  // namespace vizlet::derive
