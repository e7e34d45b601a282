#pragma once

#include <optional>

#include <QObject>
#include <QPoint>

#include "gui/document/Session.h"

class QMouseEvent;
class QPainter;

namespace vizlet::gui {

class View;

/// Turns a click in the view into the session's pick and selection, and a dragged box into its selection, and
/// marks both. Shift adds to the selection.
class Picker : public QObject {
public:
  Picker(Session& session, View& view);

  /// What a click selects: "points", "cells", "faces", or nothing.
  void SetTake(const std::string& take);
  /// Whether a left drag draws a box, and does not turn the view. Without a take, it selects cells.
  void SetDrawsBox(bool drawsBox);

protected:
  bool eventFilter(QObject* target, QEvent* event) override;

private:
  void Show();
  void Release(const QMouseEvent& mouse);
  /// From just before all that is drawn to just behind it; empty if nothing is in front of the camera.
  Range FindDepths() const;
  void PickAt(const QPointF& pixel, bool extends);
  void MarkBox(const QRectF& box, bool extends);
  std::string GetTake() const { return take_.empty() ? "cells" : take_; }
  void Paint(QPainter& painter) const;

  Session& session_;
  View& view_;
  std::string take_;
  bool drawsBox_ = false;
  QPoint pressed_;
  /// The other corner of the box, while it is being dragged.
  std::optional<QPoint> dragged_;
  std::shared_ptr<const Session::Pick> marked_;
  /// The selection that is drawn, and in which view.
  std::pair<std::shared_ptr<const engine::Reply<engine::Preview>>, std::size_t> highlighted_;
};

}  // namespace vizlet::gui
