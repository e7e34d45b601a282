#pragma once

#include <vector>

#include "gui/view/Camera.h"
#include "gui/view/Layer.h"

class QPainter;

namespace vizlet::gui {

/// What is written over the picture. Qt paints it, so a name is never read as a formula.
struct Annotations {
  Scenery Shown;
  std::vector<Legend> Legends;
  /// What the ruled box surrounds.
  Bounds Box;
  /// Text for the middle of the view, which says why nothing is drawn.
  QString Caption;

  void Paint(QPainter& painter, const Projection& projection) const;
  bool operator==(const Annotations&) const = default;
};

/// Joins points with a line that shows on any background.
void PaintChain(QPainter& painter, const Projection& projection, const std::vector<Vec3f_64>& points,
                const QColor& ink);

/// One for each different meaning that the layers' colours have.
std::vector<Legend> ListLegends(const std::vector<Layer>& layers);

}  // namespace vizlet::gui
