// One widget draws all the views, each through a renderer with its own viewport and VTK camera. The truth
// about a camera is in its `Rig`: the mouse moves one VTK camera, the rig takes that over, and the linked
// ones follow.
#include "gui/view/View.h"

#include <algorithm>

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include <vtkCamera.h>
#include <vtkCommand.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkInteractorStyleTrackballCamera.h>
#include <vtkRenderWindowInteractor.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include "gui/document/Faults.h"
#include "gui/document/Views.h"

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
    view_.PaintPanes(painter, size(), 1);
    const QRect active = view_.LayOut(size())[view_.GetActive()];
    if (view_.panes_.size() > 1) {
      painter.setPen(QPen(QColor(0x4a8cf0), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
      painter.drawRect(active.adjusted(1, 1, -1, -1));
    }
    painter.setClipRect(active);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& paint : Sketches) paint(painter);
  }

private:
  View& view_;
};

View::View(Session& session) : session_(session), overlay_(new Overlay(this)) {
  const vtkNew<vtkGenericOpenGLRenderWindow> window;
  window->SetMultiSamples(4);
  setRenderWindow(window.Get());
  drawn_ = window->AddObserver(vtkCommand::EndEvent, this, &View::NoteDrawn);
  setMinimumSize(320, 200);

  const vtkNew<vtkInteractorStyleTrackballCamera> style;
  style->AddObserver(vtkCommand::StartInteractionEvent, this, &View::NoteCameraMoves);
  window->GetInteractor()->SetInteractorStyle(style);
  // VTK's own keys would switch to stereo or end the interaction, with nothing in the window to undo it.
  window->GetInteractor()->RemoveObservers(vtkCommand::CharEvent);
  MatchViews();
  // The application's filters come before those of the tools, which thus find the view active.
  qApp->installEventFilter(this);
  session.Watch(this, [this] { Show(); });
}

View::~View() {
  renderWindow()->RemoveObserver(drawn_);
  qApp->removeEventFilter(this);
}

std::vector<QRect> View::LayOut(const QSize& size) const {
  return LayOutViews(panes_.size(), areStacked_, size);
}

Float64 View::FindAspect(Float64 link, const QSize& size, Float64 scale) const {
  const std::vector<QRect> places = LayOut(size);
  Float64 aspect = std::max(size.width(), 1);
  for (std::size_t view = 0; view < places.size(); ++view) {
    const QSize own = places[view].size().expandedTo({1, 1});
    // A framing leaves a share of the width for the legend, which in a narrow view is too little.
    const Float64 share =
        places.size() > 1 ? std::clamp((1 - 230 * scale / own.width()) / 0.72, 0.6, 1.0) : 1;
    if (links_[view] == link) aspect = std::min(aspect, share * own.width() / own.height());
  }
  return aspect;
}

Framing View::JoinFramings(Float64 link) const {
  Framing framing;
  for (std::size_t view = 0; view < panes_.size(); ++view) {
    if (links_[view] == link) framing.Include(panes_[view]->GetScene().GetFraming());
  }
  return framing;
}

void View::Show() {
  bool isNew = MatchViews();
  AwaitNewRoots();
  bool isRepainted = std::exchange(marked_, GetActive()) != GetActive();
  bool isRelabelled = false;
  for (std::size_t view = 0; view < panes_.size(); ++view) {
    Scene& scene = panes_[view]->GetScene();
    const Scenery scenery = Scenery::Read(session_.GetGraph().Views[view].Options);
    if (const std::vector<Layer> layers = PlanLayers(session_, view);
        layers != scene.GetLayers() || scenery != scene.GetScenery()) {
      const bool changesBox = scenery.HasRuledBox != scene.GetScenery().HasRuledBox;
      makeCurrent();
      scene.Show(layers, scenery);
      if (changesBox) rigs_.at(links_[view]).Reframe(JoinFramings(links_[view]));
      isNew = true;
    }
    const std::vector<Label> labels = panes_[view]->GetAnnotations().Labels;
    isRepainted = panes_[view]->Annotate(session_, view) || isRepainted;
    isRelabelled = isRelabelled || labels != panes_[view]->GetAnnotations().Labels;
  }
  FollowData(isNew);
  // Only drawing tells whether a label's place can be seen.
  if (isNew || isRelabelled) DrawSoon();
  if (isRepainted) RepaintSketches();
}

bool View::MatchViews() {
  const Graph& graph = session_.GetGraph();
  const UInt64 opening = session_.GetDocument().GetOpening();
  const bool isOpened = std::exchange(opening_, opening) != opening || panes_.empty();
  std::vector<Float64> links(graph.Views.size());
  std::ranges::transform(graph.Views, links.begin(), GetCameraLink);
  if (!isOpened && links == links_ && areStacked_ == AreViewsStacked(graph)) return false;

  if (isOpened) {
    rigs_.clear();
    roots_ = std::ranges::count(graph.Nodes, NodeId{0}, &Node::Parent);
  }
  const bool isRelinked = !isOpened && links.size() == links_.size();
  for (std::size_t view = 0; view < links.size(); ++view) {
    // A view that is unlinked starts from where it was. One that comes back by undo finds its rig.
    if (isRelinked && std::ranges::count(links_, links[view]) == 0)
      rigs_[links[view]] = rigs_.at(links_[view]);
    rigs_.try_emplace(links[view], Camera::Read(graph.Views[view].Options));
  }
  links_ = std::move(links);
  areStacked_ = AreViewsStacked(graph);

  makeCurrent();
  for (; panes_.size() > links_.size(); panes_.pop_back())
    renderWindow()->RemoveRenderer(&panes_.back()->GetRenderer());
  while (panes_.size() < links_.size()) {
    vtkRenderer& renderer = panes_.emplace_back(std::make_unique<Pane>())->GetRenderer();
    renderer.GetActiveCamera()->AddObserver(vtkCommand::ModifiedEvent, this, &View::FollowMouse);
    renderWindow()->AddRenderer(&renderer);
  }
  for (auto& [link, rig] : rigs_) rig.SetAspect(FindAspect(link, size()));
  PlaceViewports(size());
  PointCameras();
  return true;
}

void View::AwaitNewRoots() {
  const std::ptrdiff_t roots = std::ranges::count(session_.GetGraph().Nodes, NodeId{0}, &Node::Parent);
  if (std::exchange(roots_, roots) >= roots) return;
  const Float64 link = links_[GetActive()];
  Bounds drawn;
  for (std::size_t view = 0; view < panes_.size(); ++view) {
    if (links_[view] == link) drawn.Include(panes_[view]->GetScene().GetBounds());
  }
  rigs_.at(link).AwaitData(drawn);
}

void View::FollowData(bool isNew) {
  for (auto& [link, rig] : rigs_) {
    if (!rig.AwaitsData()) continue;
    std::vector<Bounds> boxes;
    bool isComplete = true;
    for (std::size_t view = 0; view < panes_.size(); ++view) {
      if (links_[view] != link) continue;
      std::ranges::transform(panes_[view]->GetScene().GetLayers(), std::back_inserter(boxes), &Layer::Box);
      isComplete = isComplete && !IsPending(session_, view);
    }
    if (isNew) rig.FollowData(JoinFramings(link), boxes);
    if (isComplete && !boxes.empty()) rig.StopAwaiting();
  }
}

void View::PlaceViewports(const QSize& size) {
  const std::vector<QRect> places = LayOut(size);
  const QSizeF all = size.expandedTo({1, 1});
  for (std::size_t view = 0; view < panes_.size(); ++view) {
    const QRectF place = places[view];
    panes_[view]->GetRenderer().SetViewport(place.left() / all.width(), 1 - place.bottom() / all.height(),
                                            place.right() / all.width(), 1 - place.top() / all.height());
  }
}

void View::PaintPanes(QPainter& painter, const QSize& size, Float64 scale) const {
  const std::vector<QRect> places = LayOut(size);
  painter.save();
  painter.scale(scale, scale);
  for (std::size_t view = 0; view < panes_.size(); ++view) {
    const QRectF place(QPointF(places[view].topLeft()) / scale, QSizeF(places[view].size()) / scale);
    panes_[view]->Paint(painter, place);
    const QColor divider(128, 132, 140);
    if (place.left() > 0) painter.fillRect(QRectF(place.topLeft(), QSizeF(1, place.height())), divider);
    if (place.top() > 0) painter.fillRect(QRectF(place.topLeft(), QSizeF(place.width(), 1)), divider);
  }
  painter.restore();
}

Projection View::GetProjection() const {
  const QRect place = LayOut(size())[GetActive()];
  return {GetCamera(), GetPane().GetScene().GetScenery().IsParallel, place.size(), place.topLeft()};
}

void View::Frame(const std::optional<Vec3f_64>& toCamera) {
  const Float64 link = links_[GetActive()];
  rigs_.at(link).Frame(JoinFramings(link), toCamera);
  DrawSoon();
}

void View::MakeRoomForAllSteps() {
  for (auto& [link, rig] : rigs_) {
    std::vector<Bounds> grown;
    for (std::size_t view = 0; view < panes_.size(); ++view) {
      for (const Layer& layer : panes_[view]->GetScene().GetLayers()) {
        const Bounds& ever = session_.GetNodeState(layer.Node).BoxOverTime;
        // A framing has a margin for less than this.
        if (links_[view] == link && GetDiagonal(ever) > 1.02 * GetDiagonal(layer.Box)) grown.push_back(ever);
      }
    }
    if (!grown.empty()) rig.Widen(Framing({}, grown));
  }
  DrawSoon();
}

void View::GoBack() {
  rigs_.at(links_[GetActive()]).GoBack();
  DrawSoon();
}

void View::NoteDrawn() {
  for (const auto& pane : panes_) {
    if (pane->FindCoveredLabels()) RepaintSketches();
  }
}

void View::NoteCameraMoves() { isMoveNew_ = true; }

void View::FollowMouse(vtkObject* camera, unsigned long, void*) {
  if (isPointing_) return;
  const QScopedValueRollback pointing(isPointing_, true);
  const auto hasIt = [&](const auto& pane) { return pane->GetRenderer().GetActiveCamera() == camera; };
  const auto moved = static_cast<std::size_t>(std::ranges::find_if(panes_, hasIt) - panes_.begin());
  const Camera eye = panes_[moved]->GetCamera();
  Rig& rig = rigs_.at(links_[moved]);
  if (std::exchange(isMoveNew_, false)) rig.StartMove();
  rig.MoveTo(eye);
  for (std::size_t view = 0; view < panes_.size(); ++view) {
    if (view != moved && links_[view] == links_[moved]) panes_[view]->SetCamera(eye);
  }
  RepaintSketches();
}

void View::PointCameras() {
  const QScopedValueRollback pointing(isPointing_, true);
  for (std::size_t view = 0; view < panes_.size(); ++view)
    panes_[view]->SetCamera(rigs_.at(links_[view]).GetCamera());
  RepaintSketches();
}

Graph View::DescribeGraph() const {
  Graph graph = session_.GetGraph();
  if (opening_ != session_.GetDocument().GetOpening()) return graph;
  for (pipeline::Figure& view : graph.Views) {
    const auto rig = rigs_.find(GetCameraLink(view));
    if (rig != rigs_.end() && !rig->second.IsBlank()) rig->second.GetCamera().WriteInto(view.Options);
  }
  SetSavedSize(graph, size());
  return graph;
}

QStringList View::ListFaults() const {
  QStringList lines;
  for (const auto& pane : panes_) lines += pane->ListFaults();
  lines.removeDuplicates();
  return lines;
}

void View::AddSketch(std::function<void(QPainter&)> paint) { overlay_->Sketches.push_back(std::move(paint)); }

void View::RepaintSketches() { overlay_->update(); }

void View::SetMarks(const std::vector<vtkSmartPointer<vtkActor>>& marks) {
  if (panes_.empty() || marks == marks_) return;
  makeCurrent();
  for (const auto& mark : std::exchange(marks_, marks)) {
    for (const auto& pane : panes_) pane->GetRenderer().RemoveViewProp(mark);
  }
  for (const auto& mark : marks_) GetPane().GetRenderer().AddViewProp(mark);
  DrawSoon();
}

void View::SetUsualCursor(Qt::CursorShape shape) {
  usualCursor_ = shape;
  setCursor(shape);
}

void View::SetGripCursor(bool isOverGrip) { setCursor(isOverGrip ? Qt::OpenHandCursor : usualCursor_); }

void View::DrawSoon() {
  // At once, since VTK also draws by itself when the view is resized.
  PointCameras();
  // Several changes cost one picture.
  if (std::exchange(isDrawDue_, true)) return;
  const auto draw = [this] {
    isDrawDue_ = false;
    if (!isValid() || !updatesEnabled()) return;
    for (const auto& pane : panes_) pane->GetScene().SetPixelScale(devicePixelRatioF());
    renderWindow()->Render();
  };
  QMetaObject::invokeMethod(this, draw, Qt::QueuedConnection);
}

QImage View::TakePicture(const QSize& size) {
  const Float64 scale = std::max(1.0, std::min(1.0 * size.width() / width(), 1.0 * size.height() / height()));
  vtkRenderWindow& window = *renderWindow();
  const QSize shown(window.GetSize()[0], window.GetSize()[1]);
  const QScopedValueRollback pointing(isPointing_, true);
  makeCurrent();
  PlaceViewports(size);
  for (std::size_t view = 0; view < panes_.size(); ++view) {
    panes_[view]->SetCamera(rigs_.at(links_[view]).GetCameraFor(FindAspect(links_[view], size, scale)));
    panes_[view]->GetScene().SetPixelScale(scale);
  }
  window.SetSize(size.width(), size.height());
  for (const auto& mark : marks_) mark->VisibilityOff();
  window.Render();
  for (const auto& mark : marks_) mark->VisibilityOn();
  const vtkNew<vtkUnsignedCharArray> bytes;
  QImage picture;
  if (window.GetPixelData(0, 0, size.width() - 1, size.height() - 1, 1, bytes, 0) == VTK_OK) {
    // OpenGL's rows run from the bottom up.
    picture =
        QImage(bytes->GetPointer(0), size.width(), size.height(), 3 * size.width(), QImage::Format_RGB888)
            .convertToFormat(QImage::Format_RGB32);
    for (int top = 0, bottom = picture.height() - 1; top < bottom; ++top, --bottom) {
      uchar* const row = picture.scanLine(top);
      std::swap_ranges(row, row + picture.bytesPerLine(), picture.scanLine(bottom));
    }
    QPainter painter(&picture);
    painter.setFont(font());
    PaintPanes(painter, size, scale);
  }

  // At once, or Qt might show a frame of the wrong size.
  makeCurrent();
  window.SetSize(shown.width(), shown.height());
  PlaceViewports(this->size());
  for (const auto& pane : panes_) pane->GetScene().SetPixelScale(devicePixelRatioF());
  PointCameras();
  if (updatesEnabled()) window.Render();
  return picture;
}

void View::resizeEvent(QResizeEvent* event) {
  for (auto& [link, rig] : rigs_) rig.SetAspect(FindAspect(link, size()));
  PlaceViewports(size());
  DrawSoon();
  QVTKOpenGLNativeWidget::resizeEvent(event);
  overlay_->resize(size());
}

bool View::eventFilter(QObject* target, QEvent* event) {
  const bool isWheel = event->type() == QEvent::Wheel;
  if (target != this || (!isWheel && event->type() != QEvent::MouseButtonPress)) return false;
  const QPoint pixel = isWheel ? static_cast<QWheelEvent*>(event)->position().toPoint()
                               : static_cast<QMouseEvent*>(event)->pos();
  const std::vector<QRect> places = LayOut(size());
  const auto under = std::ranges::find_if(places, [&](const QRect& place) { return place.contains(pixel); });
  session_.ActivateView(static_cast<std::size_t>(under - places.begin()));
  return false;
}

}  // namespace vizlet::gui
