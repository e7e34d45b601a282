#include "gui/view/Pane.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <QPainter>

#include <vtkCamera.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>

#include <vizlet/core/Text.h>

#include "gui/document/Coloring.h"
#include "gui/document/Faults.h"
#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

void PaintStaleBanner(QPainter& painter, const QSizeF& size, const QStringList& lines) {
  QFont letters = painter.font();
  letters.setPixelSize(13);
  painter.setFont(letters);
  const QString text = "Out of date: " + lines.mid(0, 3).join(' ') + (lines.size() > 3 ? " …" : "");
  const int flags = int{Qt::AlignHCenter} | int{Qt::TextWordWrap};
  const QRectF room(10, 5, size.width() - 20, size.height());
  painter.fillRect(QRectF(0, 0, size.width(), painter.boundingRect(room, flags, text).height() + 10),
                   QColor(0xb3261e));
  painter.setPen(Qt::white);
  painter.drawText(room, flags, text);
}

/// Whether all the pixels around `point` show something that is nearer, so that an edge or a rim is not.
bool IsBehindSurface(vtkRenderer& renderer, const Projection& projection, const Vec3f_64& point) {
  constexpr int reach = 2;
  constexpr int side = 2 * reach + 1;
  const std::optional<QPointF> at = projection.ToPixel(point);
  if (!at || !QRectF({}, projection.GetSize()).adjusted(side, side, -side, -side).contains(*at)) return false;
  const int x = renderer.GetOrigin()[0] + static_cast<int>(at->x());
  const int y = renderer.GetOrigin()[1] + static_cast<int>(projection.GetSize().height() - at->y());
  std::array<float, std::size_t{side} * side> buffer{};
  if (renderer.GetRenderWindow()->GetZbufferData(x - reach, y - reach, x + reach, y + reach, buffer.data()) !=
      VTK_OK)
    return false;
  // The buffer runs from 0 to 1 between the clipping planes, and in perspective evenly with 1 / depth.
  const Float64 share = std::ranges::max(buffer);
  vtkCamera& eye = *renderer.GetActiveCamera();
  const Float64 front = eye.GetClippingRange()[0];
  const Float64 back = eye.GetClippingRange()[1];
  const Float64 seen = eye.GetParallelProjection() != 0 ? std::lerp(front, back, share)
                                                        : 1 / std::lerp(1 / front, 1 / back, share);
  // From VTK's eye, which a parallel projection's zoom does not move.
  const Float64 depth =
      projection.GetDepth(point) -
      projection.GetDepth({eye.GetPosition()[0], eye.GetPosition()[1], eye.GetPosition()[2]});
  return share < 1 && depth > seen + reach * projection.GetPixelSize(depth);
}

}  // namespace

Pane::Pane() : scene_(*renderer_) { renderer_->GetActiveCamera()->SetViewAngle(Camera::Angle); }

Pane::~Pane() { renderer_->GetActiveCamera()->RemoveAllObservers(); }

bool Pane::Annotate(const Session& session, std::size_t view) {
  const std::vector<Layer>& layers = scene_.GetLayers();
  const Annotations annotations = PlanAnnotations(session, view, layers);
  missing_.clear();
  for (const Layer& layer : layers) {
    if (layer.Missing.empty()) continue;
    std::vector<std::string> known;
    for (const engine::FieldDescription& field : FindColorable(session, layer.Node)->Fields)
      known.push_back(field.Header.GetName());
    missing_.push_back(ToQt(session.GetGraph().Find(layer.Node)->Name + " has no field \"" + layer.Missing +
                            "\" to be coloured by; " + SuggestNames(layer.Missing, known, "fields")));
  }
  const QStringList stale = ListStale(session, view);
  const bool isNew = annotations != annotations_ || stale != stale_;
  annotations_ = annotations;
  stale_ = stale;
  return isNew;
}

bool Pane::FindCoveredLabels() {
  const Projection projection(GetCamera(), scene_.GetScenery().IsParallel,
                              QSizeF(renderer_->GetSize()[0], renderer_->GetSize()[1]));
  std::set<std::size_t> covered;
  for (std::size_t index = 0; index < annotations_.Labels.size(); ++index) {
    if (IsBehindSurface(*renderer_, projection, annotations_.Labels[index].FindPlace(projection)))
      covered.insert(index);
  }
  return std::exchange(covered_, covered) != covered;
}

Camera Pane::GetCamera() const {
  vtkCamera& eye = *renderer_->GetActiveCamera();
  Camera camera;
  eye.GetPosition(camera.Position.GetPointer());
  eye.GetFocalPoint(camera.Focus.GetPointer());
  eye.GetViewUp(camera.Up.GetPointer());
  // A parallel projection is zoomed by its scale, which is kept as the distance that shows as much.
  if (const Float64 zoom = eye.GetParallelScale() / camera.GetHalfHeight(); eye.GetParallelProjection() != 0)
    camera.Position = camera.Focus + (camera.Position - camera.Focus) * zoom;
  return camera;
}

void Pane::SetCamera(const Camera& camera) {
  vtkCamera& eye = *renderer_->GetActiveCamera();
  eye.SetPosition(camera.Position.GetPointer());
  eye.SetFocalPoint(camera.Focus.GetPointer());
  eye.SetViewUp(camera.Up.GetPointer());
  eye.SetParallelProjection(scene_.GetScenery().IsParallel);
  eye.SetParallelScale(camera.GetHalfHeight());
  renderer_->ResetCameraClippingRange();
}

void Pane::Paint(QPainter& painter, const QRectF& place) const {
  painter.save();
  painter.setClipRect(place);
  painter.translate(place.topLeft());
  if (!stale_.isEmpty()) painter.fillRect(QRectF({}, place.size()), QColor(96, 96, 96, 150));
  annotations_.Paint(painter, {GetCamera(), scene_.GetScenery().IsParallel, place.size()}, covered_);
  if (!stale_.isEmpty()) PaintStaleBanner(painter, place.size(), stale_);
  painter.restore();
}

}  // namespace vizlet::gui
