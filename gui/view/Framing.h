#pragma once

#include <vector>

#include <vizlet/cont/data/DataSet.h>

#include "gui/view/Camera.h"

namespace vizlet::gui {

/// Points to a camera that looks from a corner.
inline const Vec3f_64 CornerSide(-1, -1, 1);

/// The corner whose x, y and z are the high ones where bits 0, 1 and 2 of `index` are set.
Vec3f_64 GetCorner(const Bounds& box, int index);
/// 0 for an empty box.
Float64 GetDiagonal(const Bounds& box);

/// Enough of what is drawn to point a camera at it.
class Framing {
public:
  Framing() = default;
  /// Frames the points of `surfaces` and the whole of `boxes`.
  Framing(const std::vector<cont::DataSet>& surfaces, const std::vector<Bounds>& boxes);

  /// Frames what `other` does too.
  void Include(const Framing& other);

  const Bounds& GetBounds() const { return box_; }
  /// Whether all lies in one plane.
  bool IsFlat() const { return flat_; }

  /// Looks from the side that `toCamera` points to, from where the data fills a view of this width over
  /// height and leaves room for the legend. Without a side, it looks squarely at flat data, and otherwise at
  /// the broadest side from a little above and to one side.
  Camera Aim(Float64 aspect, const std::optional<Vec3f_64>& toCamera = {}) const;

private:
  void ChooseSide();

  std::vector<Vec3f_64> points_;
  Bounds box_;
  Vec3f_64 toCamera_{0, 0, 1};
  Vec3f_64 up_{0, 1, 0};
  bool flat_ = false;
};

}  // namespace vizlet::gui
