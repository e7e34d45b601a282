#include <algorithm>

#include "clip/ClipSolid.h"

namespace vizlet::cut {
namespace {

using cont::EdgeKey;

bool Has(const Ring& ring, EdgeKey point) { return std::ranges::find(ring, point) != ring.end(); }

/// Where three faces or more meet at each point, the numbers of points and faces tell these shapes.
UInt8 FindShape(const Piece& solid) {
  const auto countFaces = [&](std::size_t size) {
    return std::ranges::count(solid.Faces, size, &Ring::size);
  };
  const auto is = [&](std::size_t points, Id triangles, Id quadrilaterals) {
    return solid.Points.size() == points && countFaces(3) == triangles && countFaces(4) == quadrilaterals &&
           std::ssize(solid.Faces) == triangles + quadrilaterals &&
           std::ranges::all_of(solid.Points, [&](EdgeKey point) {
             return std::ranges::count_if(solid.Faces,
                                          [point](const Ring& face) { return Has(face, point); }) >= 3;
           });
  };
  return is(4, 4, 0)   ? CELL_SHAPE_TETRA
         : is(5, 4, 1) ? CELL_SHAPE_PYRAMID
         : is(6, 2, 3) ? CELL_SHAPE_WEDGE
         : is(8, 0, 6) ? CELL_SHAPE_HEXAHEDRON
                       : CELL_SHAPE_POLYHEDRON;
}

/// The far end of the edge that leaves the base at `corner`.
EdgeKey FindAbove(const std::vector<Ring>& faces, const Ring& base, EdgeKey corner) {
  for (const Ring& face : faces) {
    for (std::size_t i = 0, before = face.size() - 1; i < face.size(); before = i++) {
      if (face[before] == corner && !Has(base, face[i])) return face[i];
    }
  }
  return corner;
}

}  // namespace

Piece Recognize(std::vector<Ring> faces) {
  Piece solid{CELL_SHAPE_POLYHEDRON, {}, std::move(faces)};
  for (const Ring& face : solid.Faces) solid.Points.insert(solid.Points.end(), face.begin(), face.end());
  std::ranges::sort(solid.Points, {}, Pack);
  solid.Points.erase(std::unique(solid.Points.begin(), solid.Points.end()), solid.Points.end());
  solid.Shape = FindShape(solid);
  if (solid.Shape == CELL_SHAPE_POLYHEDRON) return solid;
  const bool standsOnTriangle = solid.Shape == CELL_SHAPE_TETRA || solid.Shape == CELL_SHAPE_WEDGE;
  const Ring& base = *std::ranges::find(solid.Faces, std::size_t{standsOnTriangle ? 3U : 4U}, &Ring::size);
  // Each of these shapes lists its base anticlockwise as seen from inside, and then what lies above each
  // corner.
  std::ranges::reverse_copy(base, solid.Points.begin());
  for (std::size_t i = base.size(); i < solid.Points.size(); ++i)
    solid.Points[i] = FindAbove(solid.Faces, base, solid.Points[i - base.size()]);
  return solid;
}

}  // namespace vizlet::cut
