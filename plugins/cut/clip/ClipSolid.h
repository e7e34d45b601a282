// Clips one face or one solid of any shape, along the lines and surfaces that a contour gives it.
#pragma once

#include "clip/ClipMesh.h"
#include "contour/CutSolid.h"

namespace vizlet::cut {

/// A cell over new points.
struct Piece {
  UInt8 Shape;
  Ring Points;
  /// A solid's faces, anticlockwise from outside.
  std::vector<Ring> Faces = {};
};

struct Clipper {
  /// A point that equals the level counts as above.
  Level Where;
  /// The name that a point or a crossing has in the result. A crossing at a point takes that point's.
  std::function<cont::EdgeKey(cont::EdgeKey)> Name;
  Keep Kept;

  /// Polygons, wound like `face`.
  std::vector<Piece> ClipPolygon(const Face& face) const;
  /// Lines.
  std::vector<Piece> ClipPath(const Face& path) const;
  /// Each connected part as a tetrahedron, pyramid, wedge or hexahedron if it is one, else as a polyhedron.
  /// Two solids part a face that they share in the same way. With `isMirrored`, `faces` run clockwise.
  std::vector<Piece> ClipSolid(const Faces& faces, bool isMirrored) const;
};

}  // namespace vizlet::cut
