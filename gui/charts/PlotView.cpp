#include "gui/charts/PlotView.h"

#include <numeric>

#include <QMouseEvent>
#include <QPainter>

#include "gui/look/Text.h"
#include "gui/look/Theme.h"

namespace vizlet::gui {

PlotView::PlotView() {
  setObjectName("plot");
  setMouseTracking(true);
  setMinimumSize(200, 130);
}

void PlotView::Show(Plot plot, const QString& hint) {
  plot_ = std::move(plot);
  hint_ = hint;
  painted_ = {};
  update();
}

void PlotView::paintEvent(QPaintEvent*) {
  const QColor background = palette().color(QPalette::Base);
  if (std::exchange(background_, background) != background ||
      painted_.size() != size() * devicePixelRatioF()) {
    painted_ = QPixmap(size() * devicePixelRatioF());
    painted_.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&painted_);
    painter.setFont(font());
    frame_ = PaintPlot(painter, plot_, size(), background, true);
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, painted_);
  painter.setPen(GetFaintColor());
  if (plot_.Curves.empty()) painter.drawText(rect(), int{Qt::AlignCenter} | int{Qt::TextWordWrap}, hint_);
  if (mouse_ && frame_.Area.contains(*mouse_)) PaintReading(painter, *mouse_);
}

void PlotView::PaintReading(QPainter& painter, const QPointF& mouse) const {
  const Plot::Curve* found = nullptr;
  QPointF values;
  qreal least = 1e9;
  for (const Plot::Curve& curve : plot_.Curves) {
    for (std::size_t row = 0; row < curve.X.Values.size(); ++row) {
      const Float64 start = curve.X.Values[row];
      const QPointF at(curve.Ends.Values.empty() ? start : std::midpoint(start, curve.Ends.Values[row]),
                       curve.Y.Values[row]);
      const QPointF way = frame_.Place(at.x(), at.y(), curve.IsRight) - mouse;
      // What is right above or below the mouse comes first.
      if (const qreal distance = 4 * std::abs(way.x()) + std::abs(way.y()); distance < least)
        std::tie(least, found, values) = std::tuple(distance, &curve, at);
    }
  }
  if (found == nullptr) return;
  const QPointF point = frame_.Place(values.x(), values.y(), found->IsRight);
  const QString text = found->Name + " = " +
                       WriteNumber(values.y(), (found->IsRight ? frame_.Right : frame_.Left).Values) +
                       " at " + WriteNumber(values.x(), frame_.X.Values);
  QRectF box(0, 0, fontMetrics().horizontalAdvance(text) + 10, fontMetrics().height() + 4);
  box.moveCenter({point.x(), point.y() + (point.y() < frame_.Area.center().y() ? 1 : -1) * box.height()});
  box.moveLeft(std::max(0.0, std::min(box.left(), width() - box.width() - 1)));
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(found->Color, 1.5));
  painter.setBrush(background_);
  painter.drawEllipse(point, 4, 4);
  painter.drawRoundedRect(box, 3, 3);
  painter.setPen(palette().color(QPalette::Text));
  painter.drawText(box, Qt::AlignCenter, text);
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
  mouse_ = event->pos();
  update();
}

void PlotView::leaveEvent(QEvent*) {
  mouse_.reset();
  update();
}

}  // namespace vizlet::gui
