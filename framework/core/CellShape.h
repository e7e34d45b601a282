#pragma once

#include <vizlet/core/Types.h>

namespace vizlet {

/// The linear cell shapes, by their VTK ids. A cell set carries VTK's other ids just as well.
enum CellShapeIdEnum : UInt8 {
  CELL_SHAPE_EMPTY = 0,
  CELL_SHAPE_VERTEX = 1,
  CELL_SHAPE_POLY_VERTEX = 2,
  CELL_SHAPE_LINE = 3,
  CELL_SHAPE_POLY_LINE = 4,
  CELL_SHAPE_TRIANGLE = 5,
  CELL_SHAPE_TRIANGLE_STRIP = 6,
  CELL_SHAPE_POLYGON = 7,
  CELL_SHAPE_PIXEL = 8,
  CELL_SHAPE_QUAD = 9,
  CELL_SHAPE_TETRA = 10,
  CELL_SHAPE_VOXEL = 11,
  CELL_SHAPE_HEXAHEDRON = 12,
  CELL_SHAPE_WEDGE = 13,
  CELL_SHAPE_PYRAMID = 14,
  CELL_SHAPE_PENTAGONAL_PRISM = 15,
  CELL_SHAPE_HEXAGONAL_PRISM = 16,
  CELL_SHAPE_POLYHEDRON = 42,
};

/// A shape known at compile time.
template <UInt8 Shape>
struct CellShapeTag {
  static constexpr UInt8 Id = Shape;
};

/// A shape known at run time. Like the other tags, it is read through `.Id`.
struct CellShapeTagGeneric {
  UInt8 Id;
  VIZLET_EXEC constexpr CellShapeTagGeneric(UInt8 shape) : Id(shape) {}
};

using CellShapeTagEmpty = CellShapeTag<CELL_SHAPE_EMPTY>;
using CellShapeTagVertex = CellShapeTag<CELL_SHAPE_VERTEX>;
using CellShapeTagLine = CellShapeTag<CELL_SHAPE_LINE>;
using CellShapeTagPolyLine = CellShapeTag<CELL_SHAPE_POLY_LINE>;
using CellShapeTagTriangle = CellShapeTag<CELL_SHAPE_TRIANGLE>;
using CellShapeTagPolygon = CellShapeTag<CELL_SHAPE_POLYGON>;
using CellShapeTagQuad = CellShapeTag<CELL_SHAPE_QUAD>;
using CellShapeTagTetra = CellShapeTag<CELL_SHAPE_TETRA>;
using CellShapeTagHexahedron = CellShapeTag<CELL_SHAPE_HEXAHEDRON>;
using CellShapeTagWedge = CellShapeTag<CELL_SHAPE_WEDGE>;
using CellShapeTagPyramid = CellShapeTag<CELL_SHAPE_PYRAMID>;

/// Any of the shape tags.
template <typename Tag>
concept CellShapeTagType = requires(const Tag& tag) {
  UInt8{tag.Id};
};

/// The simplest shape that a polyline or polygon of so few points is.
VIZLET_EXEC constexpr UInt8 SimplestShape(UInt8 shape, IdComponent count) {
  if (shape != CELL_SHAPE_POLYGON && shape != CELL_SHAPE_POLY_LINE) return shape;
  if (count <= 2) return count == 2 ? CELL_SHAPE_LINE : CELL_SHAPE_VERTEX;
  if (shape == CELL_SHAPE_POLY_LINE || count > 4) return shape;
  return count == 3 ? CELL_SHAPE_TRIANGLE : CELL_SHAPE_QUAD;
}

/// Swaps the numbering of a square's corners between going round it and going row by row.
VIZLET_EXEC constexpr IdComponent SwapFarCorners(IdComponent corner) { return corner ^ (corner >> 1 & 1); }

/// The kinds of element that a worklet visits, or reads around the one it visits.
struct TopologyElementTagCell {};
struct TopologyElementTagPoint {};
struct TopologyElementTagEdge {};
struct TopologyElementTagFace {};

/// The element kinds between which cell sets know the connections.
template <typename Tag>
concept TopologyElement =
    std::is_same_v<Tag, TopologyElementTagCell> || std::is_same_v<Tag, TopologyElementTagPoint>;

}  // namespace vizlet
