#pragma once

#include <vector>

#include <vizlet/exec/CellParts.h>

namespace vizlet::reshape {

/// Cuts a mesh's polygons, concave ones too, into triangles over their own points. It keeps its memory
/// between them.
class PolygonCutter {
public:
  /// Adds triangles that are wound like the polygon. They do not depend on where it starts or which way it
  /// runs, so two cells cut a shared face alike; for a convex polygon they are the fan from its lowest id.
  void Cut(const exec::PointList& polygon, const exec::ArrayPortalAnyPoints<Float64>& points,
           std::vector<Id3>& triangles);

private:
  void Flatten(const exec::ArrayPortalAnyPoints<Float64>& points);

  std::vector<Id> ids_;
  std::vector<Vec2f_64> places_;
};

}  // namespace vizlet::reshape
