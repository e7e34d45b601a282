#pragma once

#include <vector>

#include <vizlet/cont/DataSet.h>

class vtkCamera;

namespace vizlet::gui {

/// Enough of what is drawn to point a camera at it.
class Framing {
public:
  Framing() = default;
  /// Where there are no surfaces, it frames `box`.
  Framing(const std::vector<cont::DataSet>& surfaces, const Bounds& box);

  /// Whether all lies in one plane.
  bool IsFlat() const { return flat_; }

  /// Looks squarely at flat data, and otherwise at its broadest side from a little above and to the right,
  /// from where it fills a view of this width over height and leaves room for the legend.
  void Aim(vtkCamera& camera, Float64 aspect) const;

private:
  std::vector<Vec3f_64> points_;
  Vec3f_64 center_{0};
  Vec3f_64 toCamera_{0, 0, 1};
  Vec3f_64 up_{0, 1, 0};
  bool flat_ = false;
};

}  // namespace vizlet::gui
