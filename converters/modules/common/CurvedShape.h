#pragma once

#include <vizlet/core/Types.h>

namespace vizlet::converters::detail {

/// VTK's ids of the curved cells that solvers' formats have.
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
  BiquadraticTriangle = 34,
  LagrangeCurve = 68,
  LagrangeTriangle = 69,
  LagrangeQuad = 70,
  LagrangeTetra = 71,
  LagrangeHexahedron = 72,
  LagrangeWedge = 73,
  LagrangePyramid = 74,
};

}  // namespace vizlet::converters::detail
