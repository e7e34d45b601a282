#include "gui/view/Picker.h"

#include <algorithm>
#include <cmath>

#include <QMouseEvent>
#include <QPainter>

#include <vtkActor.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkShaderProperty.h>

#include "converters/Vtk.h"
#include "gui/document/Marking.h"
#include "gui/look/Text.h"
#include "gui/view/View.h"

namespace vizlet::gui {
namespace {

constexpr QRgb MarkColor = 0xff5ac8;

/// The selection in one colour. `showsThrough` draws it faintly, in front of all else.
vtkSmartPointer<vtkActor> MakeHighlight(vtkPolyData* surface, bool showsThrough, Float64 pixelScale) {
  const vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputData(surface);
  auto actor = vtkSmartPointer<vtkActor>::New();
  actor->SetMapper(mapper);
  actor->UseBoundsOff();
  // VTK's own offsets are switched on only for all actors at once.
  const std::string place = "//VTK::PositionVC::Impl";
  const std::string depth = showsThrough ? "0.001 * gl_Position.z - 0.999 * gl_Position.w"
                            : surface->GetNumberOfPolys() > 0 ? "gl_Position.z - 0.001 * gl_Position.w"
                                                              : "gl_Position.z - 0.004 * gl_Position.w";
  actor->GetShaderProperty()->AddVertexShaderReplacement(place, true,
                                                         place + "\ngl_Position.z = " + depth + ";\n", false);
  vtkProperty& look = *actor->GetProperty();
  const QColor ink(MarkColor);
  look.SetColor(ink.redF(), ink.greenF(), ink.blueF());
  look.SetLighting(surface->GetNumberOfPolys() > 0);
  look.SetAmbient(0.45);
  look.SetDiffuse(0.55);
  look.SetOpacity(showsThrough ? 0.2 : 1);
  look.SetLineWidth(static_cast<float>(pixelScale * (surface->GetNumberOfPolys() > 0 ? 1 : 3)));
  look.SetPointSize(static_cast<float>(pixelScale * (surface->GetNumberOfPoints() > 2000 ? 3 : 7)));
  return actor;
}

/// The blocks of a layer that are drawn; none if all are.
std::vector<std::size_t> ListShownBlocks(const Layer& layer) {
  std::vector<std::size_t> shown;
  for (const engine::DrawnBlock& block : layer.Picture->Blocks) {
    if (!layer.Shown.IsBlockHidden(block.Block)) shown.push_back(block.Block);
  }
  if (shown.size() == layer.Picture->Blocks.size()) shown.clear();
  return shown;
}

}  // namespace

Picker::Picker(Session& session, View& view) : QObject(&view), session_(session), view_(view) {
  view.installEventFilter(this);
  view.AddSketch([this](QPainter& painter) { Paint(painter); });
  session.Watch(this, [this] { Show(); });
}

void Picker::SetTake(const std::string& take) {
  take_ = take;
  SetDrawsBox(drawsBox_);
}

void Picker::SetDrawsBox(bool drawsBox) {
  drawsBox_ = drawsBox;
  view_.SetUsualCursor(drawsBox || !take_.empty() ? Qt::CrossCursor : Qt::ArrowCursor);
}

void Picker::Show() {
  if (std::exchange(marked_, session_.GetPick()) != session_.GetPick()) view_.RepaintSketches();
  const Session::Marking& marking = session_.GetMarking();
  // The old highlight stays until the new one has come.
  const bool isComing = !marking.Found && marking.Node != 0 && !IsMarkingThePick(session_);
  const std::pair wanted(isComing ? highlighted_.first : marking.Found, session_.GetViewIndex());
  if (std::exchange(highlighted_, wanted) == wanted) return;
  std::vector<vtkSmartPointer<vtkActor>> actors;
  if (wanted.first && wanted.first->Value.Surface) {
    const auto surface = converters::ToVtk(*wanted.first->Value.Surface, converters::VtkKind::PolyData);
    for (const bool showsThrough : {false, true})
      actors.push_back(
          MakeHighlight(vtkPolyData::SafeDownCast(surface), showsThrough, view_.devicePixelRatioF()));
  }
  view_.SetMarks(actors);
}

bool Picker::eventFilter(QObject*, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type != QEvent::MouseButtonPress && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease)
    return false;
  const auto& mouse = static_cast<QMouseEvent&>(*event);
  const bool wasDragging = dragged_.has_value();
  if (type == QEvent::MouseMove) {
    if (dragged_) dragged_ = mouse.pos();
  } else if (mouse.button() != Qt::LeftButton || (take_.empty() && !drawsBox_)) {
    return false;
  } else if (type == QEvent::MouseButtonPress) {
    pressed_ = mouse.pos();
    if (drawsBox_) dragged_ = pressed_;
  } else {
    Release(mouse);
  }
  if (!wasDragging && !dragged_) return false;
  view_.RepaintSketches();
  return true;
}

void Picker::Release(const QMouseEvent& mouse) {
  const bool extends = mouse.modifiers().testFlag(Qt::ShiftModifier);
  const QRectF box = QRectF(pressed_, mouse.pos()).normalized();
  const bool wasDragging = std::exchange(dragged_, {}).has_value();
  if (box.width() + box.height() < 4) {
    PickAt(QPointF(mouse.pos()) + QPointF(0.5, 0.5), extends);
  } else if (wasDragging) {
    MarkBox(box.adjusted(0, 0, 1, 1), extends);
  }
}

Range Picker::FindDepths() const {
  const Projection projection = view_.GetProjection();
  Range depths;
  for (const Layer& layer : view_.GetLayers()) {
    for (int corner = 0; layer.Picture && corner < 8; ++corner)
      depths.Include(projection.GetDepth(GetCorner(layer.Box, corner)));
  }
  if (!(depths.Max > 0)) return {};
  return {std::max(0.99 * depths.Min, 1e-4 * depths.Max), 1.01 * depths.Max};
}

void Picker::PickAt(const QPointF& pixel, bool extends) {
  using enum cont::Field::Association;
  const Projection projection = view_.GetProjection();
  engine::PickQuestion question{.Among = {}, .Place = take_ == "points" ? Points : Cells};
  std::map<NodeId, std::vector<std::size_t>> shown;
  for (const Layer& layer : view_.GetLayers()) {
    if (!layer.Picture) continue;
    shown[layer.Node] = ListShownBlocks(layer);
    for (const engine::DrawnBlock& block : layer.Picture->Blocks) {
      if (!layer.Shown.IsBlockHidden(block.Block)) question.Among.push_back({layer.Node, block.Block});
    }
  }
  const Range depths = FindDepths();
  if (question.Among.empty() || !depths.IsNonEmpty()) return ClearMarking(session_);
  constexpr Float64 reachInPixels = 5;
  question.Near = projection.ToPoint(pixel, depths.Min);
  question.Far = projection.ToPoint(pixel, depths.Max);
  question.NearTolerance = reachInPixels * projection.GetPixelSize(depths.Min);
  question.FarTolerance = reachInPixels * projection.GetPixelSize(depths.Max);
  session_.UseEngine().Ask(question, [&session = session_, place = question.Place, take = take_, shown,
                                      extends](const engine::Reply<engine::Picked>& reply) {
    const NodeId node = reply.Failed ? 0 : reply.Value.Of.Node;
    if (session.FindData(node) == nullptr) return extends ? void() : ClearMarking(session);
    session.SetPick(
        std::make_shared<Session::Pick>(Session::Pick{reply.Value, place, session.GetNodeState(node).Data}));
    Mark(session,
         take == "faces" ? Stroke{node, take, shown.at(node), {reply.Value.Position}}
                         : MakeStroke(*session.GetPick()),
         extends);
  });
}

void Picker::MarkBox(const QRectF& box, bool extends) {
  // The selected node if it is drawn, and otherwise the last that is.
  const Layer* target = nullptr;
  for (const Layer& layer : view_.GetLayers()) {
    if (layer.Picture && (target == nullptr || target->Node != session_.GetSelection())) target = &layer;
  }
  const Range depths = FindDepths();
  if (target == nullptr || !depths.IsNonEmpty()) return;
  const Projection projection = view_.GetProjection();
  Stroke stroke{target->Node, GetTake(), ListShownBlocks(*target)};
  for (const Float64 depth : {depths.Min, depths.Max}) {
    for (const QPointF& corner : {box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()}) {
      for (Float64& number : stroke.Places.emplace_back(projection.ToPoint(corner, depth)))
        number = ToQt(WriteRounded(number, 10 * projection.GetPixelSize(depth))).toDouble();
    }
  }
  session_.SetPick({});
  Mark(session_, stroke, extends);
}

void Picker::Paint(QPainter& painter) const {
  const QColor ink(MarkColor);
  if (dragged_) {
    painter.setPen(ink);
    painter.setBrush(QColor(ink.red(), ink.green(), ink.blue(), 40));
    painter.drawRect(QRectF(pressed_, *dragged_).normalized());
  }
  if (!marked_ || std::isnan(marked_->Found.Position[0])) return;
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
