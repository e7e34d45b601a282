#pragma once

#include <optional>
#include <vector>

#include <QObject>
#include <QPointF>

#include "gui/form/Shape.h"

class QPainter;

namespace vizlet::gui {

class View;

/// Shows the planes, boxes, spheres, lines and places of the selected filter in the view, where they can be
/// dragged.
class Handles : public QObject {
public:
  Handles(Session& session, View& view);

  void SetShown(bool isShown);

protected:
  bool eventFilter(QObject* target, QEvent* event) override;

private:
  /// A grip as it was when the button was pressed.
  struct Drag {
    Grip Held;
    QPointF From;
    NodeId Node;
  };

  void Show();
  void Paint(QPainter& painter) const;
  std::vector<std::pair<QPointF, Grip>> ListGrips() const;
  std::optional<Grip> FindGrip(const QPointF& pixel) const;
  void DragTo(const Drag& drag, const QPointF& pixel);

  Session& session_;
  View& view_;
  bool isShown_ = true;
  std::vector<Shape> shapes_;
  std::vector<std::vector<Vec3f_64>> lines_;
  std::optional<Drag> drag_;
};

}  // namespace vizlet::gui
