#include "gui/view/View.h"

#include <QPainter>

#include <vtkCommand.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkInteractorStyleTrackballCamera.h>
#include <vtkLightKit.h>
#include <vtkRenderWindowInteractor.h>
#include <vtkRenderer.h>

#include "gui/Text.h"
#include "gui/view/Actors.h"

namespace vizlet::gui {
namespace {

/// The box of the last data that had any points, which shows where an empty result would have been.
Bounds FindLastBox(const Answer& answer) {
  Bounds box;
  for (std::size_t step = 0; step <= answer.Steps.size(); ++step) {
    if (const DataDescription* data = answer.FindInput(step); data != nullptr && data->Box.IsNonEmpty())
      box = data->Box;
  }
  return box;
}

QString ExplainEmptiness(const Answer& answer) {
  const DataDescription* result = answer.FindInput(answer.Steps.size());
  if (result == nullptr) return "Open a file, drop one here, or choose a source.";
  if (result->IsTable) return "This is a table, so there is no mesh to draw.";
  if (result->Cells > 0) return "There is nothing to draw.";
  return answer.Steps.empty() ? "The file is empty." : "The result is empty.";
}

}  // namespace

View::View() : overlay_(new Overlay(this)) {
  const vtkNew<vtkGenericOpenGLRenderWindow> window;
  window->SetMultiSamples(4);
  window->AddRenderer(renderer_);
  setRenderWindow(window.Get());
  setMinimumSize(320, 240);

  const vtkNew<vtkInteractorStyleTrackballCamera> style;
  style->AddObserver(vtkCommand::StartInteractionEvent, this, &View::NoteCameraMoved);
  window->GetInteractor()->SetInteractorStyle(style);
  // VTK's own keys would switch to stereo or end the interaction, with nothing in the window to undo it.
  window->GetInteractor()->RemoveObservers(vtkCommand::CharEvent);

  renderer_->GradientBackgroundOn();
  renderer_->SetBackground(0.10, 0.11, 0.13);
  renderer_->SetBackground2(0.19, 0.20, 0.24);
  const vtkNew<vtkLightKit> lights;
  lights->SetKeyLightIntensity(0.8);
  lights->SetKeyToHeadRatio(2.2);
  lights->SetKeyLightElevation(40);
  lights->SetKeyLightAzimuth(-20);
  lights->SetKeyLightWarmth(0.52);
  lights->AddLightsToRenderer(renderer_);
  overlay_->SetCaption(ExplainEmptiness({}));
}

View::~View() = default;

void View::Draw(const Answer& answer, const Coloring& coloring) {
  const bool empty = answer.Surfaces.empty();
  const Bounds box = empty ? FindLastBox(answer) : answer.Drawn.Box;
  framing_ = Framing(answer.Surfaces, box);
  const Range range = FindColorRange(answer, coloring);

  makeCurrent();  // the old actors free their buffers
  renderer_->RemoveAllViewProps();
  for (const cont::DataSet& surface : answer.Surfaces)
    renderer_->AddActor(MakeSurfaceActor(surface, coloring, range, framing_.IsFlat()));
  if (empty && box.IsNonEmpty()) renderer_->AddActor(MakeOutlineActor(box));

  overlay_->SetCaption(empty ? ExplainEmptiness(answer) : QString());
  overlay_->SetLegend({});
  const FieldDescription* field = answer.Drawn.FindField(coloring.Field, coloring.Place);
  if (!coloring.IsPlain() && field != nullptr && coloring.Component != Coloring::Direct) {
    const std::string part =
        field->Ranges.size() > 1 ? ", " + NameComponent(field->Header, coloring.Component) : "";
    overlay_->SetLegend(Legend{ToQt(coloring.Field + part), range});
  }
  Refresh();
}

void View::ResetCamera() {
  cameraMoved_ = false;
  framing_.Aim(*renderer_->GetActiveCamera(), static_cast<Float64>(width()) / height());
  Refresh();
}

void View::Refresh() {
  renderer_->ResetCameraClippingRange();
  // Marks the frame as stale without drawing it, so that several changes cost one picture.
  if (std::exchange(refreshPending_, true)) return;
  QMetaObject::invokeMethod(
      this,
      [this] {
        if (std::exchange(refreshPending_, false)) renderWindow()->Render();
      },
      Qt::QueuedConnection);
}

QImage View::TakePicture() {
  if (std::exchange(refreshPending_, false)) renderWindow()->Render();
  QImage picture = grabFramebuffer().convertToFormat(QImage::Format_RGB32);
  QPainter painter(&picture);
  overlay_->Paint(painter);
  return picture;
}

void View::resizeEvent(QResizeEvent* event) {
  QVTKOpenGLNativeWidget::resizeEvent(event);
  overlay_->resize(size());
  if (!cameraMoved_) ResetCamera();
}

}  // namespace vizlet::gui
