#include <algorithm>
#include <future>

#include <QFileInfo>
#include <QMainWindow>
#include <QMessageBox>
#include <QProgressDialog>
#include <QScopeGuard>
#include <QSpinBox>
#include <QStatusBar>

#include "gui/commands/Export.h"
#include "gui/commands/Picture.h"
#include "gui/document/Edits.h"
#include "gui/look/Dialogs.h"
#include "gui/look/Text.h"
#include "gui/view/View.h"

namespace vizlet::gui {
namespace {

/// What the user asked for; the path is empty if they cancelled.
struct PictureOrder {
  std::string Path;
  QSize Size;
};

PictureOrder AskForPicture(View& view, const QString& title, const QString& suggestion) {
  OptionsDialog dialog(&view, title);
  const auto addSide = [&](const char* name, int pixels) {
    auto& box = dialog.Add<QSpinBox>(name);
    box.setRange(16, View::LargestSide);
    box.setSuffix(" pixels");
    box.setValue(qRound(pixels * view.devicePixelRatioF()));
    return &box;
  };
  const QSpinBox* width = addSide("width", view.width());
  const QSpinBox* height = addSide("height", view.height());
  if (!dialog.Ask()) return {};
  const std::string path = ChooseFileToSave(&view, title, {"Pictures (*.png)"}, suggestion);
  if (path.empty() || !ShowFailure(&view, title, [&] { CheckPicturePath(path); })) return {};
  return {path, {width->value(), height->value()}};
}

std::string NameFrame(const PictureOrder& order, int frame) {
  return order.Path.substr(0, order.Path.size() - 4) +
         QString("-%1.png").arg(frame, 4, 10, QChar('0')).toStdString();
}

/// The file dialog has asked only about the name without a number.
bool MayWriteFrames(QWidget& parent, const PictureOrder& order, int frames) {
  QStringList inTheWay;
  for (int frame = 0; frame < frames; ++frame) {
    if (const QFileInfo file(ToQt(NameFrame(order, frame))); file.exists())
      inTheWay.push_back(file.fileName());
  }
  if (inTheWay.empty()) return true;
  QMessageBox question(QMessageBox::Warning, "Save numbered frames",
                       QString("Files have the names of %1 of the frames, starting with %2. Replace them?")
                           .arg(inTheWay.size())
                           .arg(inTheWay.front()),
                       QMessageBox::Yes | QMessageBox::No, &parent);
  question.setTextFormat(Qt::PlainText);
  question.setDefaultButton(QMessageBox::No);
  return question.exec() == QMessageBox::Yes;
}

/// Takes a picture whenever the session has settled, and compresses it on another thread.
class Recorder : public QProgressDialog {
public:
  /// With `frames` it goes through that many time steps, and comes back; with 0 it takes one picture.
  Recorder(Session& session, View& view, QMainWindow& window, PictureOrder order, int frames)
      : QProgressDialog("Saving…", "Cancel", 0, std::max(frames, 1), &window),
        session_(session),
        view_(view),
        window_(window),
        order_(std::move(order)),
        frames_(frames),
        firstStep_(GetTimeStep(session)) {
    setWindowTitle("Vizlet");
    setAutoReset(false);
    connect(this, &QProgressDialog::canceled, this, [this] { Finish(); });
    if (frames > 0) {
      // Not modal in Qt's sense, which would run events inside `setValue`.
      show();
      SetTimeStep(session, 0);
    }
    session.Watch(this, [this] { TakeNext(); });
  }

private:
  std::string GetPath() const { return frames_ == 0 ? order_.Path : NameFrame(order_, done_); }

  void TakeNext() {
    if (isOver_ || saving_.valid() || (frames_ > 0 && !session_.IsSettled())) return;
    if (frames_ > 0 && static_cast<int>(GetTimeStep(session_)) != done_) return Finish();
    for (const Node& node : frames_ > 0 ? session_.GetGraph().Nodes : std::vector<Node>()) {
      if (!session_.IsVisible(node.Id) || session_.GetNodeState(node.Id).Now == engine::Status::Done)
        continue;
      // Its picture is that of an earlier step.
      ShowMessage(
          &window_, "Save frames",
          ToQt(node.Name) + QString(" has no result at step %1, so the frames end there.").arg(done_));
      return Finish();
    }
    // Text and lines keep their share of the picture, but stay readable in a small one.
    const Float64 scale = std::max(1.0, std::min(1.0 * order_.Size.width() / view_.width(),
                                                 1.0 * order_.Size.height() / view_.height()));
    saving_ = std::async(std::launch::async,
                         [this, picture = view_.TakePicture(order_.Size, scale), path = GetPath()] {
                           const auto goOn = qScopeGuard([this] {
                             QMetaObject::invokeMethod(
                                 this, [this] { NoteSaved(); }, Qt::QueuedConnection);
                           });
                           SavePicture(picture, path);
                         });
  }

  void NoteSaved() {
    if (!ShowFailure(&window_, "Save", [&] { saving_.get(); }) || isOver_) return Finish();
    window_.statusBar()->showMessage("Saved " + ToQt(GetPath()), 5000);
    if (++done_ >= frames_) return Finish();
    setValue(done_);
    SetTimeStep(session_, static_cast<std::size_t>(done_));
  }

  void Finish() {
    if (!std::exchange(isOver_, true) && frames_ > 0) SetTimeStep(session_, firstStep_);
    hide();
    deleteLater();
  }

  Session& session_;
  View& view_;
  QMainWindow& window_;
  PictureOrder order_;
  int frames_;
  std::size_t firstStep_;
  int done_ = 0;
  bool isOver_ = false;
  /// Its destructor waits, so closing the window loses no picture.
  std::future<void> saving_;
};

}  // namespace

void ExportPicture(Session& session, View& view, QMainWindow& window, const QString& folder) {
  const PictureOrder order = AskForPicture(view, "Save a picture", folder + "picture.png");
  if (!order.Path.empty()) new Recorder(session, view, window, order, 0);
}

void ExportFrames(Session& session, View& view, QMainWindow& window, const QString& folder) {
  const PictureOrder order = AskForPicture(view, "Save numbered frames", folder + "frame.png");
  const auto frames = static_cast<int>(session.GetState().Times.size());
  if (!order.Path.empty() && MayWriteFrames(view, order, frames))
    new Recorder(session, view, window, order, frames);
}

}  // namespace vizlet::gui
