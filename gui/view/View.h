#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <QVTKOpenGLNativeWidget.h>
#include <vtkActor.h>

#include "gui/view/Pane.h"
#include "gui/view/Rig.h"

namespace vizlet::gui {

/// The picture of a session: its views side by side, with their cameras. A press or the wheel makes the view
/// under the mouse the active one.
class View : public QVTKOpenGLNativeWidget {
public:
  explicit View(Session& session);
  ~View() override;

  /// The pane of the active view, and what it shows.
  const Pane& GetPane() const { return *panes_[GetActive()]; }
  const std::vector<Layer>& GetLayers() const { return GetPane().GetScene().GetLayers(); }
  const Annotations& GetAnnotations() const { return GetPane().GetAnnotations(); }

  /// The active view's camera.
  Camera GetCamera() const { return rigs_.at(links_[GetActive()]).GetCamera(); }
  /// The active view's projection, in the pixels of the whole widget.
  Projection GetProjection() const;
  /// Frames what the active view and those linked to it draw, from its best side or the one that `toCamera`
  /// points to, and keeps it framed as the view is resized until the user moves the camera.
  void Frame(const std::optional<Vec3f_64>& toCamera = {});
  /// Moves each camera that is still as it was framed back, if what it shows outgrows that at another step.
  void MakeRoomForAllSteps();
  /// Puts the camera back where it was before it was last moved or framed.
  void GoBack();
  /// The session's graph with the cameras and the picture's size in it, as it is saved.
  Graph DescribeGraph() const;

  /// A sentence for each way in which the views differ from what the pipeline asks for.
  QStringList ListFaults() const;

  /// Adds something to paint over the active view that pictures leave out, such as handles.
  void AddSketch(std::function<void(QPainter&)> paint);
  /// Paints those again, without drawing the data again.
  void RepaintSketches();
  /// Draws these in the active view, in place of the last ones. Pictures leave them out too.
  void SetMarks(const std::vector<vtkSmartPointer<vtkActor>>& marks);

  /// The cursor while no grip lies under it, and whether one does.
  void SetUsualCursor(Qt::CursorShape shape);
  void SetGripCursor(bool isOverGrip);

  /// All that the views show, with the legends, in a picture of any size up to `cli::LargestSide`. Text and
  /// lines keep their share of a picture that is larger than the widget, and their size in a smaller one.
  QImage TakePicture(const QSize& size);

protected:
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* target, QEvent* event) override;

private:
  class Overlay;

  std::size_t GetActive() const { return std::min(session_.GetViewIndex(), panes_.size() - 1); }
  std::vector<QRect> LayOut(const QSize& size) const;
  /// The usable width over the height of the narrowest view that has this camera, with text at `scale`.
  Float64 FindAspect(Float64 link, const QSize& size, Float64 scale = 1) const;
  Framing JoinFramings(Float64 link) const;

  void Show();
  /// Makes a pane for each view and a rig for each link, and tells whether any of that has changed.
  bool MatchViews();
  void AwaitNewRoots();
  /// `isNew` if what is drawn has changed.
  void FollowData(bool isNew);
  void PlaceViewports(const QSize& size);
  void PaintPanes(QPainter& painter, const QSize& size, Float64 scale) const;

  void NoteDrawn();
  void NoteCameraMoves();
  void FollowMouse(vtkObject* camera, unsigned long event, void* data);
  /// Gives each pane its rig's camera.
  void PointCameras();
  void DrawSoon();

  Session& session_;
  /// One of each for every view, as of the last `Show`.
  std::vector<std::unique_ptr<Pane>> panes_;
  std::vector<Float64> links_;
  std::map<Float64, Rig> rigs_;
  bool areStacked_ = false;
  Overlay* overlay_;
  /// The tag by which the render window calls `NoteDrawn`.
  unsigned long drawn_ = 0;
  std::vector<vtkSmartPointer<vtkActor>> marks_;
  /// The number of roots of the document, which document it was, and its active view, when last shown.
  std::ptrdiff_t roots_ = 0;
  UInt64 opening_ = 0;
  std::size_t marked_ = 0;
  Qt::CursorShape usualCursor_ = Qt::ArrowCursor;
  /// Whether it is this class, and not the mouse, that is changing VTK's cameras.
  bool isPointing_ = false;
  /// Whether a button is down that has not moved the camera yet, as a mere click never does.
  bool isMoveNew_ = false;
  bool isDrawDue_ = false;
};

}  // namespace vizlet::gui
