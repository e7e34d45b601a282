#pragma once

#include <vizlet/core/CellShape.h>
#include <vizlet/core/ErrorCode.h>

namespace vizlet {

template <IdComponent Dimension>
struct CellTopologicalDimensionsTag {};
struct CellTraitsTagSizeFixed {};
struct CellTraitsTagSizeVariable {};

/// 0 for vertices, 1 for lines, 2 for surfaces and 3 for solids, among the linear shapes.
VIZLET_EXEC constexpr IdComponent CellShapeDimension(UInt8 shape) {
  return shape >= CELL_SHAPE_TETRA ? 3 : shape >= CELL_SHAPE_TRIANGLE ? 2 : shape >= CELL_SHAPE_LINE ? 1 : 0;
}

/// How many points a linear shape has; -1 if that differs from cell to cell, or the shape is not linear.
VIZLET_EXEC constexpr IdComponent CellShapePointCount(UInt8 shape) {
  // clang-format off
  switch (shape) {
    case CELL_SHAPE_EMPTY: return 0;
    case CELL_SHAPE_VERTEX: return 1;
    case CELL_SHAPE_LINE: return 2;
    case CELL_SHAPE_TRIANGLE: return 3;
    case CELL_SHAPE_PIXEL: case CELL_SHAPE_QUAD: case CELL_SHAPE_TETRA: return 4;
    case CELL_SHAPE_PYRAMID: return 5;
    case CELL_SHAPE_WEDGE: return 6;
    case CELL_SHAPE_VOXEL: case CELL_SHAPE_HEXAHEDRON: return 8;
    case CELL_SHAPE_PENTAGONAL_PRISM: return 10;
    case CELL_SHAPE_HEXAGONAL_PRISM: return 12;
    default: return -1;
  }
  // clang-format on
}

/// The linear shape of a curved cell's corners, which are its leading points. Any other shape is its own.
VIZLET_EXEC constexpr UInt8 CellShapeOfCorners(UInt8 shape) {
  // clang-format off
  switch (shape) {
    case 21: case 35: case 68: case 75: return CELL_SHAPE_LINE;
    case 22: case 34: case 69: case 76: return CELL_SHAPE_TRIANGLE;
    case 23: case 28: case 30: case 70: case 77: return CELL_SHAPE_QUAD;
    case 36: return CELL_SHAPE_POLYGON;
    case 24: case 71: case 78: return CELL_SHAPE_TETRA;
    case 25: case 29: case 33: case 72: case 79: return CELL_SHAPE_HEXAHEDRON;
    case 26: case 31: case 32: case 73: case 80: return CELL_SHAPE_WEDGE;
    case 27: case 37: case 74: case 81: return CELL_SHAPE_PYRAMID;
    default: return shape;
  }
  // clang-format on
}

/// How many of a cell's `pointCount` points are corners.
VIZLET_EXEC constexpr IdComponent CellCornerCount(UInt8 shape, IdComponent pointCount) {
  const UInt8 corners = CellShapeOfCorners(shape);
  if (CellShapePointCount(corners) >= 0) return CellShapePointCount(corners);
  return corners == shape ? pointCount : pointCount / 2;
}

/// `Success` if a cell of this shape and number of points has parametric coordinates. Strips,
/// poly-vertices, polyhedra and curved cells have none: they are split into simpler cells first.
VIZLET_EXEC constexpr ErrorCode CheckCell(UInt8 shape, IdComponent pointCount) {
  if (shape == CELL_SHAPE_EMPTY) return ErrorCode::OperationOnEmptyCell;
  const bool open = shape == CELL_SHAPE_POLY_LINE || shape == CELL_SHAPE_POLYGON;
  if (!open && CellShapePointCount(shape) < 0) return ErrorCode::InvalidShapeId;
  return (open ? pointCount > 0 : pointCount == CellShapePointCount(shape))
             ? ErrorCode::Success
             : ErrorCode::InvalidNumberOfPoints;
}

namespace detail {

template <IdComponent Count>
struct CellSizeTraits {
  using IsSizeFixed = CellTraitsTagSizeFixed;
  static constexpr IdComponent NUM_POINTS = Count;
};
template <>
struct CellSizeTraits<-1> {
  using IsSizeFixed = CellTraitsTagSizeVariable;
};

}  // namespace detail

/// The dimension of a shape that is known at compile time, and `NUM_POINTS` if that is fixed.
template <CellShapeTagType Shape>
struct CellTraits : detail::CellSizeTraits<CellShapePointCount(Shape::Id)> {
  static constexpr IdComponent TOPOLOGICAL_DIMENSIONS = CellShapeDimension(Shape::Id);
  using TopologicalDimensionsTag = CellTopologicalDimensionsTag<TOPOLOGICAL_DIMENSIONS>;
};

/// The name of a shape that is known at compile time, as it ends its tag's name.
template <CellShapeTagType Shape>
VIZLET_EXEC constexpr const char* GetCellShapeName(Shape) {
  constexpr const char* names[] = {"Empty",           "Vertex",        "PolyVertex", "Line",  "PolyLine",
                                   "Triangle",        "TriangleStrip", "Polygon",    "Pixel", "Quad",
                                   "Tetra",           "Voxel",         "Hexahedron", "Wedge", "Pyramid",
                                   "PentagonalPrism", "HexagonalPrism"};
  return names[Shape::Id];
}

/// The tag of a shape's id.
template <IdComponent Shape>
struct CellShapeIdToTag {
  using Tag = CellShapeTag<static_cast<UInt8>(Shape)>;
};

}  // namespace vizlet

/// Refuses to compile unless the type is a shape tag.
#define VIZLET_IS_CELL_SHAPE_TAG(...) \
  static_assert(::vizlet::CellShapeTagType<__VA_ARGS__>, #__VA_ARGS__ " is not a cell shape tag")

/// One case of a `switch` over shape ids, in which `CellShapeTag` names the shape's tag.
#define vizletGenericCellShapeMacroCase(shape, ...)                                \
  case ::vizlet::shape: {                                                          \
    using CellShapeTag [[maybe_unused]] = ::vizlet::CellShapeTag<::vizlet::shape>; \
    __VA_ARGS__;                                                                   \
  } break

/// Such a case for each shape that Viskores has, so that its overload sets stay complete. Add the
/// others with `vizletGenericCellShapeMacroCase`, or pass a generic tag to the cell functions.
// clang-format off
#define vizletGenericCellShapeMacro(...)                               \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_EMPTY, __VA_ARGS__);      \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_VERTEX, __VA_ARGS__);     \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_LINE, __VA_ARGS__);       \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_POLY_LINE, __VA_ARGS__);  \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_TRIANGLE, __VA_ARGS__);   \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_POLYGON, __VA_ARGS__);    \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_QUAD, __VA_ARGS__);       \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_TETRA, __VA_ARGS__);      \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_HEXAHEDRON, __VA_ARGS__); \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_WEDGE, __VA_ARGS__);      \
  vizletGenericCellShapeMacroCase(CELL_SHAPE_PYRAMID, __VA_ARGS__)
// clang-format on
