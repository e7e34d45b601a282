#pragma once

#include <vector>

#include <vizlet/exec/ArrayPortalPoints.h>

namespace vizlet::reshape {

/// A new point inside a polyhedron, as a blend of four of its points.
struct InnerPoint {
  Id4 Sources;
  /// 1 in sum.
  Vec4f_64 Weights;
};

/// Tetrahedra, in which `-1 - n` stands for the inner point `n`.
struct Filling {
  std::vector<Id4> Tetrahedra;
  std::vector<InnerPoint> InnerPoints;
};

/// Adds tetrahedra that fill a polyhedron and have exactly its outward-facing `triangles` on their outside. A
/// convex one needs no new points. Returns false if no such filling was found, as for one that crosses
/// itself; some of the tetrahedra then have a negative volume, so that the sum is still right.
bool FillPolyhedron(const std::vector<Id3>& triangles, const exec::ArrayPortalAnyPoints<Float64>& points,
                    Filling& filling);

}  // namespace vizlet::reshape
