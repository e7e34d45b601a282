#include "gui/view/View.h"

#include <algorithm>

#include <QPainter>

#include <vtkCamera.h>
#include <vtkCommand.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkInteractorStyleTrackballCamera.h>
#include <vtkRenderWindowInteractor.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

namespace vizlet::gui {

class View::Overlay : public QWidget {
public:
  explicit Overlay(View* view) : QWidget(view), view_(*view) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
  }

  std::vector<std::function<void(QPainter&)>> Sketches;

protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    view_.annotations_.Paint(painter, view_.GetProjection());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& paint : Sketches) paint(painter);
  }

private:
  View& view_;
};

View::View(Session& session) : session_(session), scene_(*renderer_), overlay_(new Overlay(this)) {
  const vtkNew<vtkGenericOpenGLRenderWindow> window;
  window->SetMultiSamples(4);
  window->AddRenderer(renderer_);
  setRenderWindow(window.Get());
  setMinimumSize(320, 200);

  const vtkNew<vtkInteractorStyleTrackballCamera> style;
  style->AddObserver(vtkCommand::StartInteractionEvent, this, &View::NoteCameraMoves);
  window->GetInteractor()->SetInteractorStyle(style);
  // VTK's own keys would switch to stereo or end the interaction, with nothing in the window to undo it.
  window->GetInteractor()->RemoveObservers(vtkCommand::CharEvent);
  renderer_->GetActiveCamera()->SetViewAngle(Camera::Angle);
  renderer_->GetActiveCamera()->AddObserver(vtkCommand::ModifiedEvent, this, &View::RepaintSketches);
  session.Watch(this, [this] { Show(); });
}

View::~View() { renderer_->GetActiveCamera()->RemoveAllObservers(); }

void View::Show() {
  const std::vector<Layer> before = GetLayers();
  const Scenery scenery = Scenery::Read(session_.GetView().Options);
  if (const std::vector<Layer> layers = PlanLayers(session_);
      layers != before || scenery != scene_.GetScenery()) {
    const Camera camera = GetCamera();
    const bool changesBox = scenery.HasRuledBox != scene_.GetScenery().HasRuledBox;
    makeCurrent();
    scene_.Show(layers, scenery);
    SetCamera(camera);
    if (changesBox && framed_) {
      framed_ = scene_.GetFraming();
      Aim();
    }
  }
  FollowWithCamera(before);
  const Annotations annotations{scenery, ListLegends(GetLayers()), scene_.GetBounds(),
                                ExplainEmptiness(session_, GetLayers())};
  if (std::exchange(annotations_, annotations) != annotations) RepaintSketches();
}

void View::FollowWithCamera(const std::vector<Layer>& before) {
  const Graph& graph = session_.GetGraph();
  std::vector<NodeId> roots;
  for (const Node& node : graph.Nodes) {
    if (node.Parent == 0) roots.push_back(node.Id);
  }
  if (roots.size() > std::exchange(roots_, roots).size()) awaitsData_ = true;
  if (const UInt64 opening = session_.GetDocument().GetOpening();
      std::exchange(opening_, opening) != opening) {
    const std::optional<Camera> saved = Camera::Read(session_.GetView().Options);
    awaitsData_ = !saved;
    framed_.reset();
    earlierCameras_.clear();
    if (saved) SetCamera(*saved);
  }

  const Bounds box = scene_.GetFraming().GetBounds();
  if (!box.IsNonEmpty() || GetLayers() == before) {
    awaitsData_ = awaitsData_ && (session_.GetState().IsBusy || GetLayers().empty());
    return;
  }
  // A filter's result is framed only if it would be hard to see, and the camera is not the user's.
  const auto isSame = [](const Layer& a, const Layer& b) { return a.Node == b.Node; };
  const bool isLost = framed_ && !std::ranges::equal(before, GetLayers(), isSame) &&
                      !scene_.GetFraming().IsSeenWellAs(*framed_, GetProjection().GetForward());
  if (awaitsData_ || isLost) {
    framed_ = scene_.GetFraming();
    side_.reset();
    Aim();
  }
  awaitsData_ = awaitsData_ && session_.GetState().IsBusy;
}

Camera View::GetCamera() const {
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

void View::SetCamera(const Camera& camera) {
  vtkCamera& eye = *renderer_->GetActiveCamera();
  eye.SetPosition(camera.Position.GetPointer());
  eye.SetFocalPoint(camera.Focus.GetPointer());
  eye.SetViewUp(camera.Up.GetPointer());
  eye.SetParallelProjection(scene_.GetScenery().IsParallel);
  eye.SetParallelScale(camera.GetHalfHeight());
  DrawSoon();
}

Projection View::GetProjection() const { return {GetCamera(), scene_.GetScenery().IsParallel, size()}; }

void View::Frame(const std::optional<Vec3f_64>& toCamera) {
  NoteCameraMoves();
  framed_ = scene_.GetFraming();
  side_ = toCamera;
  Aim();
}

void View::Aim() {
  if (framed_) SetCamera(framed_->Aim(static_cast<Float64>(width()) / height(), side_));
}

void View::NoteCameraMoves() {
  framed_.reset();
  if (earlierCameras_.empty() || earlierCameras_.back() != GetCamera())
    earlierCameras_.push_back(GetCamera());
}

void View::GoBack() {
  if (!earlierCameras_.empty() && earlierCameras_.back() == GetCamera()) earlierCameras_.pop_back();
  if (earlierCameras_.empty()) return;
  framed_.reset();
  SetCamera(earlierCameras_.back());
  earlierCameras_.pop_back();
}

Graph View::DescribeGraph() const {
  Graph graph = session_.GetGraph();
  if (!awaitsData_ && opening_ == session_.GetDocument().GetOpening())
    GetCamera().WriteInto(graph.Views.front().Options);
  return graph;
}

void View::AddSketch(std::function<void(QPainter&)> paint) { overlay_->Sketches.push_back(std::move(paint)); }

void View::RepaintSketches() { overlay_->update(); }

void View::SetUsualCursor(Qt::CursorShape shape) {
  usualCursor_ = shape;
  setCursor(shape);
}

void View::SetGripCursor(bool isOverGrip) { setCursor(isOverGrip ? Qt::OpenHandCursor : usualCursor_); }

void View::DrawSoon() {
  // At once, since VTK also draws by itself when the view is resized.
  renderer_->ResetCameraClippingRange();
  // Several changes cost one picture.
  if (std::exchange(isDrawDue_, true)) return;
  const auto draw = [this] {
    isDrawDue_ = false;
    scene_.SetPixelScale(devicePixelRatioF());
    if (isValid()) renderWindow()->Render();
  };
  QMetaObject::invokeMethod(this, draw, Qt::QueuedConnection);
}

QImage View::TakePicture(const QSize& size, Float64 scale) {
  vtkRenderWindow& window = *renderWindow();
  const QSize shown(window.GetSize()[0], window.GetSize()[1]);
  const Camera camera = GetCamera();
  makeCurrent();
  if (framed_) SetCamera(framed_->Aim(static_cast<Float64>(size.width()) / size.height(), side_));
  const Projection projection(GetCamera(), scene_.GetScenery().IsParallel, QSizeF(size) / scale);
  scene_.SetPixelScale(scale);
  window.SetSize(size.width(), size.height());
  window.Render();
  const vtkNew<vtkUnsignedCharArray> bytes;
  const bool isRead = window.GetPixelData(0, 0, size.width() - 1, size.height() - 1, 1, bytes, 0) == VTK_OK;
  // At once, or Qt might show a frame of the wrong size.
  window.SetSize(shown.width(), shown.height());
  scene_.SetPixelScale(devicePixelRatioF());
  SetCamera(camera);
  window.Render();
  if (!isRead) return {};

  QImage picture(size, QImage::Format_RGB32);
  QPainter painter(&picture);
  painter.setTransform({1, 0, 0, -1, 0, static_cast<qreal>(size.height())});
  painter.drawImage(
      0, 0,
      QImage(bytes->GetPointer(0), size.width(), size.height(), 3 * size.width(), QImage::Format_RGB888));
  painter.setTransform(QTransform::fromScale(scale, scale));
  painter.setFont(font());
  annotations_.Paint(painter, projection);
  return picture;
}

void View::resizeEvent(QResizeEvent* event) {
  QVTKOpenGLNativeWidget::resizeEvent(event);
  overlay_->resize(size());
  Aim();
}

}  // namespace vizlet::gui
