#pragma once

#include <QStringList>

#include <vtkNew.h>

#include "gui/view/Annotations.h"
#include "gui/view/Scene.h"

namespace vizlet::gui {

/// One of a graph's views: a renderer with its actors, and what is painted over them. OpenGL's context must
/// be current while it changes or ends.
class Pane {
public:
  Pane();
  ~Pane();

  vtkRenderer& GetRenderer() const { return *renderer_; }
  Scene& GetScene() { return scene_; }
  const Scene& GetScene() const { return scene_; }
  const Annotations& GetAnnotations() const { return annotations_; }

  /// Brings what is painted up to date with the scene and the session, and tells whether that has changed.
  bool Annotate(const Session& session, std::size_t view);

  /// Reads from the depths of the picture that was just drawn which labels point behind a surface, and tells
  /// whether that has changed.
  bool FindCoveredLabels();

  /// A sentence for each node that is stale, or lacks the field that is to colour it.
  QStringList ListFaults() const { return stale_ + missing_; }

  /// The renderer's camera, which VTK moves with the mouse.
  Camera GetCamera() const;
  void SetCamera(const Camera& camera);

  /// Paints the annotations into `place`. A stale picture is dimmed, under a banner that says why.
  void Paint(QPainter& painter, const QRectF& place) const;

private:
  vtkNew<vtkRenderer> renderer_;
  Scene scene_;
  Annotations annotations_;
  std::set<std::size_t> covered_;
  QStringList stale_;
  QStringList missing_;
};

}  // namespace vizlet::gui
