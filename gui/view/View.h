#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <QVTKOpenGLNativeWidget.h>
#include <vtkNew.h>

#include "gui/view/Annotations.h"
#include "gui/view/Scene.h"

namespace vizlet::gui {

/// The picture of a session, and its camera. The camera frames new data, and otherwise stays where it is.
class View : public QVTKOpenGLNativeWidget {
public:
  explicit View(Session& session);
  ~View() override;

  const std::vector<Layer>& GetLayers() const { return scene_.GetLayers(); }
  const Annotations& GetAnnotations() const { return annotations_; }

  Camera GetCamera() const;
  Projection GetProjection() const;
  /// Frames what is drawn, from its best side or the one that `toCamera` points to, and keeps it framed as
  /// the view is resized until the user moves the camera.
  void Frame(const std::optional<Vec3f_64>& toCamera = {});
  /// Puts the camera back where it was before it was last moved or framed.
  void GoBack();
  /// The session's graph with the camera in it, as it is saved.
  Graph DescribeGraph() const;

  /// Adds something to paint over the view that pictures leave out, such as handles.
  void AddSketch(std::function<void(QPainter&)> paint);
  /// Paints those again, without drawing the data again.
  void RepaintSketches();

  /// The cursor while no grip lies under it, and whether one does.
  void SetUsualCursor(Qt::CursorShape shape);
  void SetGripCursor(bool isOverGrip);

  /// What the view shows, with the legend, in a picture of any size up to `LargestSide`. Text and lines are
  /// `scale` times as large as they would be on a plain screen.
  QImage TakePicture(const QSize& size, Float64 scale);
  static constexpr int LargestSide = 8192;

protected:
  void resizeEvent(QResizeEvent* event) override;

private:
  class Overlay;

  void Show();
  void FollowWithCamera(const std::vector<Layer>& before);
  void Aim();
  void SetCamera(const Camera& camera);
  void NoteCameraMoves();
  void DrawSoon();

  Session& session_;
  vtkNew<vtkRenderer> renderer_;
  Scene scene_;
  Annotations annotations_;
  Overlay* overlay_;
  /// What the camera was last pointed at, and from where; unset once the user has moved it.
  std::optional<Framing> framed_;
  std::optional<Vec3f_64> side_;
  /// Whether data that is still coming is to be framed.
  bool awaitsData_ = false;
  /// The roots of the document, and which document it was, when it was last shown.
  std::vector<NodeId> roots_;
  UInt64 opening_ = 0;
  std::vector<Camera> earlierCameras_;
  Qt::CursorShape usualCursor_ = Qt::ArrowCursor;
  bool isDrawDue_ = false;
};

}  // namespace vizlet::gui
