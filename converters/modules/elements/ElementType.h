// A format says where on the element each of its nodes lies. The order follows from where VTK's nodes lie.
#pragma once

#include <vector>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// VTK's ids of the curved cells that these formats have.
enum CurvedShape : UInt8 {
  QuadraticEdge = 21,
  QuadraticTriangle = 22,
  QuadraticQuad = 23,
  QuadraticTetra = 24,
  QuadraticHexahedron = 25,
  QuadraticWedge = 26,
  QuadraticPyramid = 27,
  BiquadraticQuad = 28,
  TriquadraticHexahedron = 29,
  BiquadraticWedge = 32,
  LagrangeCurve = 68,
  LagrangeTriangle = 69,
  LagrangeQuad = 70,
  LagrangeTetra = 71,
  LagrangeHexahedron = 72,
  LagrangeWedge = 73,
  LagrangePyramid = 74,
};

/// The cell that a file's element becomes.
struct ElementType {
  UInt8 Shape = CELL_SHAPE_EMPTY;
  /// For each of the cell's points, which of the element's nodes it is.
  std::vector<std::size_t> Order = {};
};

/// The type whose nodes lie at these parametric places, which are those of `exec::CurvedBasis`.
ElementType MatchNodePlaces(UInt8 shape, const std::vector<Vec3f_64>& places);

/// The type whose nodes are each in the middle of some of the cell's corners, which count from 0: "0 01 1" is
/// a line whose middle node comes second.
ElementType MatchNodeCorners(UInt8 shape, std::string_view nodes);

/// The type whose nodes are in VTK's order.
ElementType InVtkOrder(UInt8 shape);

}  // namespace vizlet::converters::detail
