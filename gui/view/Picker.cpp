#include "gui/view/Picker.h"

#include <QMouseEvent>
#include <QPainter>

#include "gui/view/View.h"

namespace vizlet::gui {

Picker::Picker(Session& session, View& view) : QObject(&view), session_(session), view_(view) {
  view.installEventFilter(this);
  view.AddSketch([this](QPainter& painter) { Paint(painter); });
  session.Watch(this, [this] {
    if (std::exchange(marked_, session_.GetPick()) != session_.GetPick()) view_.RepaintSketches();
  });
}

void Picker::SetPlace(std::optional<cont::Field::Association> place) {
  place_ = place;
  view_.SetUsualCursor(place ? Qt::CrossCursor : Qt::ArrowCursor);
  if (!place) session_.SetPick({});
}

bool Picker::eventFilter(QObject*, QEvent* event) {
  if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonRelease) return false;
  const auto& mouse = static_cast<QMouseEvent&>(*event);
  if (!place_ || mouse.button() != Qt::LeftButton) return false;
  if (event->type() == QEvent::MouseButtonPress) {
    pressed_ = mouse.pos();
  } else if ((mouse.pos() - pressed_).manhattanLength() < 4) {
    PickAt(QPointF(mouse.pos()) + QPointF(0.5, 0.5), *place_);
  }
  return false;
}

void Picker::PickAt(const QPointF& pixel, cont::Field::Association place) {
  const Projection projection = view_.GetProjection();
  engine::PickQuestion question{.Among = {}, .Place = place};
  Range depths;
  for (const Layer& layer : view_.GetLayers()) {
    if (!layer.Picture) continue;
    for (int corner = 0; corner < 8; ++corner)
      depths.Include(projection.GetDepth(GetCorner(layer.Box, corner)));
    for (const engine::DrawnBlock& block : layer.Picture->Blocks) {
      if (!layer.Shown.IsBlockHidden(block.Block)) question.Among.push_back({layer.Node, block.Block});
    }
  }
  if (question.Among.empty() || depths.Max <= 0) return session_.SetPick({});
  const Float64 front = std::max(0.99 * depths.Min, 1e-4 * depths.Max);
  const Float64 back = 1.01 * depths.Max;
  constexpr Float64 reachInPixels = 5;
  question.Near = projection.ToPoint(pixel, front);
  question.Far = projection.ToPoint(pixel, back);
  question.NearTolerance = reachInPixels * projection.GetPixelSize(front);
  question.FarTolerance = reachInPixels * projection.GetPixelSize(back);
  session_.UseEngine().Ask(question,
                           [&session = session_, place](const engine::Reply<engine::Picked>& reply) {
                             const NodeId node = reply.Failed ? 0 : reply.Value.Of.Node;
                             if (session.FindData(node) == nullptr) return session.SetPick({});
                             session.SetPick(std::make_shared<Session::Pick>(
                                 Session::Pick{reply.Value, place, session.GetNodeState(node).Data}));
                           });
}

void Picker::Paint(QPainter& painter) const {
  if (!marked_) return;
  const QColor ink(255, 90, 200);
  const Projection projection = view_.GetProjection();
  for (std::vector<Vec3f_64> corners : marked_->Found.Faces) {
    if (marked_->Place != cont::Field::Association::Cells || corners.empty()) continue;
    corners.push_back(corners.front());
    PaintChain(painter, projection, corners, ink);
  }
  painter.setPen(QPen(Qt::white, 1.5));
  painter.setBrush(ink);
  if (const std::optional<QPointF> pixel = projection.ToPixel(marked_->Found.Position))
    painter.drawEllipse(*pixel, 4, 4);
}

}  // namespace vizlet::gui
