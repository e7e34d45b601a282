#pragma once

#include <vizlet/core/Pair.h>
#include <vizlet/exec/detail/ShapeFunctions.h>

namespace vizlet::exec {

// Faces are numbered as in Viskores, and only solids have any. Their points run anticlockwise seen
// from outside a cell of positive `CellMeasure`, except a wedge's, which run the other way. A curved cell's
// are those of its corners.

namespace detail {

VIZLET_EXEC constexpr IdComponent FaceCount(UInt8 shape) {
  if (CellShapeDimension(shape) < 3) return 0;
  const IdComponent points = CellShapePointCount(shape);
  return points <= 5 ? points : points / 2 + 2;
}

VIZLET_EXEC constexpr IdComponent FaceSize(UInt8 shape, IdComponent face) {
  if (shape == CELL_SHAPE_TETRA) return 3;
  if (shape == CELL_SHAPE_PYRAMID) return face == 0 ? 4 : 3;
  return face < 2 ? CellShapePointCount(shape) / 2 : 4;
}

/// The point at one corner of a face.
VIZLET_EXEC inline IdComponent FacePoint(UInt8 shape, IdComponent face, IdComponent corner) {
  const auto backwards = [corner](IdComponent ring) { return (ring - corner) % ring; };
  if (shape == CELL_SHAPE_TETRA) return face == 3 ? backwards(3) : corner == 2 ? 3 : (face + corner) % 3;
  if (shape == CELL_SHAPE_PYRAMID)
    return face == 0 ? backwards(4) : corner == 2 ? 4 : (face - 1 + corner) % 4;
  if (shape == CELL_SHAPE_HEXAHEDRON || shape == CELL_SHAPE_VOXEL) {
    // The low and then the high side along each axis, each from its corner that is nearest the origin.
    const IdComponent axis = face / 2;
    const IdComponent high = face % 2;
    const IdComponent square = SwapFarCorners(high == 1 ? corner : backwards(4));
    const IdComponent bits = high << axis | (square & 1) << (axis + 1) % 3 | (square >> 1) << (axis + 2) % 3;
    return shape == CELL_SHAPE_VOXEL ? bits : SwapFarCorners(bits);
  }
  // A prism: its base, its top, and then its sides.
  const IdComponent ring = CellShapePointCount(shape) / 2;
  if (shape == CELL_SHAPE_WEDGE) corner = backwards(FaceSize(shape, face));
  if (face < 2) return face == 0 ? (ring - corner) % ring : ring + corner;
  const IdComponent square = SwapFarCorners(corner);
  return (face - 2 + (square & 1)) % ring + (square >> 1) * ring;
}

}  // namespace detail

/// How many faces the cell has. A polyhedron's are in `PolyhedronFaces`.
template <CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellFaceNumberOfFaces(Shape shape, IdComponent& faceCount) {
  const bool known = CellShapeOfCorners(shape.Id) <= CELL_SHAPE_HEXAGONAL_PRISM;
  faceCount = known ? detail::FaceCount(CellShapeOfCorners(shape.Id)) : 0;
  if (shape.Id == CELL_SHAPE_POLYHEDRON) return ErrorCode::NeedsPolyhedronFaces;
  return known ? ErrorCode::Success : ErrorCode::InvalidShapeId;
}

/// How many points a face has; -1 on failure.
template <CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellFaceNumberOfPoints(IdComponent face, Shape shape, IdComponent& pointCount) {
  pointCount = -1;
  IdComponent faceCount = 0;
  VIZLET_RETURN_ON_ERROR(CellFaceNumberOfFaces(shape, faceCount));
  if (face < 0 || face >= faceCount) return ErrorCode::InvalidFaceId;
  pointCount = detail::FaceSize(CellShapeOfCorners(shape.Id), face);
  return ErrorCode::Success;
}

/// Whether a face is a triangle, a quadrilateral or another polygon.
template <CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellFaceShape(IdComponent face, Shape shape, UInt8& faceShape) {
  faceShape = CELL_SHAPE_EMPTY;
  IdComponent size = 0;
  VIZLET_RETURN_ON_ERROR(CellFaceNumberOfPoints(face, shape, size));
  faceShape = SimplestShape(CELL_SHAPE_POLYGON, size);
  return ErrorCode::Success;
}

/// Which of the cell's points is at one corner of a face; -1 on failure.
template <CellShapeTagType Shape>
VIZLET_EXEC ErrorCode CellFaceLocalIndex(IdComponent corner, IdComponent face, Shape shape,
                                         IdComponent& point) {
  point = -1;
  IdComponent size = 0;
  VIZLET_RETURN_ON_ERROR(CellFaceNumberOfPoints(face, shape, size));
  if (corner < 0 || corner >= size) return ErrorCode::InvalidPointId;
  point = detail::FacePoint(CellShapeOfCorners(shape.Id), face, corner);
  return ErrorCode::Success;
}

/// The three lowest ids of a face's points, in rising order: the same in both cells that share it.
template <CellShapeTagType Shape, VecLike PointIds>
VIZLET_EXEC ErrorCode CellFaceCanonicalId(IdComponent face, Shape shape, const PointIds& pointIds, Id3& id) {
  id = Id3(-1);
  IdComponent size = 0;
  VIZLET_RETURN_ON_ERROR(CellFaceNumberOfPoints(face, shape, size));
  id = Id3(INT64_MAX);
  for (IdComponent corner = 0; corner < size; ++corner) {
    Id point = pointIds[detail::FacePoint(CellShapeOfCorners(shape.Id), face, corner)];
    for (IdComponent rank = 0; rank < 3; ++rank) {
      if (point < id[rank]) Swap(point, id[rank]);
    }
  }
  return ErrorCode::Success;
}

/// The lowest id of a face's points.
template <CellShapeTagType Shape, VecLike PointIds>
VIZLET_EXEC ErrorCode CellFaceMinPointId(IdComponent face, Shape shape, const PointIds& pointIds,
                                         Id& lowest) {
  Id3 id;
  const ErrorCode code = CellFaceCanonicalId(face, shape, pointIds, id);
  lowest = id[0];
  return code;
}

}  // namespace vizlet::exec
