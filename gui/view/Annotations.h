#pragma once

#include <set>
#include <vector>

#include "gui/view/Camera.h"
#include "gui/view/Layer.h"

class QPainter;

namespace vizlet::gui {

/// A value at a place in the data.
struct Label {
  std::vector<Vec3f_64> Positions;
  QString Text;
  /// Whether they are the middles of cells, which in a solid never lie open.
  bool IsOfCells = false;

  /// The position at which it stands, which is the nearest to the camera.
  Vec3f_64 FindPlace(const Projection& projection) const;
  bool operator==(const Label&) const = default;
};

/// What is written over the picture. Qt paints it, so a name is never read as a formula.
struct Annotations {
  Scenery Shown;
  std::vector<Legend> Legends;
  /// What the ruled box surrounds.
  Bounds Box;
  /// Text for the middle of the view, which says why nothing is drawn.
  QString Caption;
  /// The user's texts and the time stamp.
  std::vector<std::pair<Anchor, QString>> Texts;
  std::vector<Label> Labels;

  /// `covered` has the numbers of the labels whose places lie behind a surface.
  void Paint(QPainter& painter, const Projection& projection, const std::set<std::size_t>& covered) const;
  bool operator==(const Annotations&) const = default;
};

/// Joins points with a line that shows on any background.
void PaintChain(QPainter& painter, const Projection& projection, const std::vector<Vec3f_64>& points,
                const QColor& ink);

/// Those of a view that has these layers, with one legend for each different meaning of their colours.
Annotations PlanAnnotations(const Session& session, std::size_t view, const std::vector<Layer>& layers);

}  // namespace vizlet::gui
