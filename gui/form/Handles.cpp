#include "gui/form/Handles.h"

#include <QMouseEvent>
#include <QPainter>

#include <vizlet/core/VectorAnalysis.h>

#include "gui/form/Values.h"
#include "gui/view/View.h"

namespace vizlet::gui {

Handles::Handles(Session& session, View& view) : QObject(&view), session_(session), view_(view) {
  view.installEventFilter(this);
  view.AddSketch([this](QPainter& painter) { Paint(painter); });
  session.Watch(this, [this] { Show(); });
}

void Handles::SetShown(bool isShown) {
  isShown_ = isShown;
  Show();
}

void Handles::Show() {
  shapes_.clear();
  std::vector<std::vector<Vec3f_64>> lines;
  const Node* node = isShown_ ? session_.FindSelected() : nullptr;
  if (const engine::FilterDescription* filter = node != nullptr ? session_.FindFilter(*node) : nullptr) {
    for (const plugin::Parameter& parameter : filter->Parameters) {
      const std::optional<Shape> shape = Shape::Read(session_, *node, parameter);
      if (!shape) continue;
      shapes_.push_back(*shape);
      std::ranges::move(shape->Trace(), std::back_inserter(lines));
    }
  }
  if (std::exchange(lines_, lines) != lines) view_.RepaintSketches();
}

std::vector<std::pair<QPointF, Grip>> Handles::ListGrips() const {
  const Projection projection = view_.GetProjection();
  std::vector<std::pair<QPointF, Grip>> grips;
  for (const Shape& shape : shapes_) {
    for (const Grip& grip : shape.ListGrips(projection.GetRight())) {
      if (const std::optional<QPointF> pixel = projection.ToPixel(grip.At)) grips.emplace_back(*pixel, grip);
    }
  }
  return grips;
}

std::optional<Grip> Handles::FindGrip(const QPointF& pixel) const {
  std::optional<Grip> nearest;
  Float64 reach = 11;
  for (const auto& [place, grip] : ListGrips()) {
    // Of two in one place, the first wins.
    if (const Float64 distance = QLineF(place, pixel).length(); distance < reach - 0.5) {
      reach = distance;
      nearest = grip;
    }
  }
  return nearest;
}

void Handles::Paint(QPainter& painter) const {
  const QColor ink(255, 170, 60);
  for (const std::vector<Vec3f_64>& line : lines_) PaintChain(painter, view_.GetProjection(), line, ink);
  painter.setPen(QPen(QColor(24, 26, 32), 1.5));
  for (const auto& [pixel, grip] : ListGrips()) {
    painter.setBrush(grip.Along ? ink : QColor(Qt::white));
    painter.drawEllipse(pixel, 5.5, 5.5);
  }
}

void Handles::DragTo(const Drag& drag, const QPointF& pixel) {
  const Projection projection = view_.GetProjection();
  const Grip& grip = drag.Held;
  const Float64 depth = projection.GetDepth(grip.At);
  Vec3f_64 step = projection.ToPoint(pixel, depth) - projection.ToPoint(drag.From, depth);
  if (grip.Along) {
    const Vec3f_64 seen = *grip.Along - Project(*grip.Along, projection.GetForward());
    // A direction that points at the camera follows the mouse up and down.
    const bool isHeadOn = Magnitude(seen) < 0.25;
    step = *grip.Along * (isHeadOn ? Dot(step, projection.GetUp()) : Dot(step, seen) / Dot(seen, seen));
  }
  SetValues(session_, drag.Node, grip.MoveTo(grip.At + step));
}

bool Handles::eventFilter(QObject*, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type != QEvent::MouseButtonPress && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease)
    return false;
  const auto& mouse = static_cast<QMouseEvent&>(*event);
  if (drag_) {
    if (type == QEvent::MouseMove) DragTo(*drag_, mouse.pos());
    if (!mouse.buttons().testFlag(Qt::LeftButton)) drag_.reset();
    return true;
  }
  const std::optional<Grip> grip = FindGrip(mouse.pos());
  if (type == QEvent::MouseMove && mouse.buttons() == Qt::NoButton) view_.SetGripCursor(grip.has_value());
  if (!grip || type != QEvent::MouseButtonPress || mouse.button() != Qt::LeftButton) return false;
  drag_ = {*grip, mouse.pos(), session_.GetSelection()};
  return true;
}

}  // namespace vizlet::gui
