#pragma once

#include <vector>

#include <vizlet/exec/CellParts.h>

namespace vizlet::reshape {

/// Cuts polygons, concave ones too, into triangles over their own points. It keeps its memory between them.
class EarClipper {
public:
  /// Adds triangles that are wound like the polygon. They do not depend on where it starts or which way it
  /// runs, so two cells cut a shared face alike; for a convex polygon they are the fan from its lowest id.
  void Clip(const exec::PointList& polygon, const exec::ArrayPortalAnyPoints<Float64>& points,
            std::vector<Id3>& triangles);

private:
  struct Corner {
    Id Point;
    Vec2f_64 At = {};
    std::size_t Before = 0;
    std::size_t After = 0;
    bool IsConvex = false;
  };

  void Flatten(const exec::ArrayPortalAnyPoints<Float64>& points);
  void Classify(std::size_t corner);
  bool IsBlocked(const Corner& tip);

  std::vector<Corner> corners_;
  /// The corners that are, or were, not convex. Only those can lie in an ear.
  std::vector<std::size_t> hollows_;
};

}  // namespace vizlet::reshape
