#pragma once

#include <QVTKOpenGLNativeWidget.h>
#include <vtkNew.h>

#include "gui/view/Coloring.h"
#include "gui/view/Framing.h"
#include "gui/view/Overlay.h"

class vtkRenderer;

namespace vizlet::gui {

/// The picture: lit, coloured surfaces with their legend.
class View : public QVTKOpenGLNativeWidget {
public:
  View();
  ~View() override;

  /// Draws the surfaces of an answer, or says why there are none. The camera stays where it is.
  void Draw(const Answer& answer, const Coloring& coloring);

  /// Frames what is drawn, and keeps it framed as the view is resized until the user moves the camera.
  void ResetCamera();
  /// Whether the user has moved the camera since then.
  bool IsCameraMoved() const { return cameraMoved_; }

  Overlay& GetOverlay() const { return *overlay_; }

  /// What the view shows, legend included.
  QImage TakePicture();

protected:
  void resizeEvent(QResizeEvent* event) override;

private:
  void NoteCameraMoved() { cameraMoved_ = true; }
  void Refresh();

  vtkNew<vtkRenderer> renderer_;
  Overlay* overlay_;
  Framing framing_;
  bool cameraMoved_ = false;
  bool refreshPending_ = false;
};

}  // namespace vizlet::gui
