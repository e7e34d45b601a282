// The steps of `glyphs`.
#pragma once

#include "Input.h"

namespace vizlet::flow {

/// Some of a mesh's points.
struct Candidates {
  cont::CoordinateSystem Points;
  cont::ArrayHandle<Id> Ids;
};

/// Keeps at most `limit` of the candidates of all blocks and ranks, spread evenly through the space that they
/// take up in `bounds`. Returns how many there are then. A collective.
Id ChooseEvenly(std::vector<Candidates>& blocks, const Bounds& bounds, Id limit);

/// The side of the cubes, or in a flat box the squares, of which `count` fill a box.
Float64 GetSpacing(const Bounds& bounds, Id count);

/// A glyph of size 1 that points along x: triangles that face outwards, or one line without normals.
struct Shape {
  std::vector<Vec3f_64> Points;
  std::vector<Vec3f_64> Normals;
  std::vector<Id> Corners;
};

/// The shape of one of the choices. An arrow or a line starts at the origin, and the others surround it.
Shape MakeShape(const std::string& name);

}  // namespace vizlet::flow
