#include <algorithm>
#include <future>

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QScopeGuard>
#include <QSpinBox>
#include <QStatusBar>

#include "gui/commands/Export.h"
#include "gui/document/Edits.h"
#include "gui/document/Faults.h"
#include "gui/look/Dialogs.h"
#include "gui/look/Text.h"
#include "gui/render/Movie.h"
#include "gui/render/Picture.h"
#include "gui/view/View.h"
#include "program/RenderCommand.h"

namespace vizlet::gui {
namespace {

/// What the user asked for; the path is empty if they cancelled.
struct PictureOrder {
  std::string Path;
  QSize Size;
  /// 0 unless it is a movie.
  int FramesPerSecond = 0;
};

PictureOrder AskForPicture(View& view, const QString& title, const QString& suggestion,
                           bool isMovie = false) {
  OptionsDialog dialog(&view, title);
  const auto addSide = [&](const char* name, int pixels) {
    auto& box = dialog.Add<QSpinBox>(name);
    box.setRange(16, cli::LargestSide);
    box.setSuffix(" pixels");
    box.setValue(qRound(pixels * view.devicePixelRatioF()));
    return &box;
  };
  const QSpinBox* width = addSide("width", view.width());
  const QSpinBox* height = addSide("height", view.height());
  QSpinBox* rate = isMovie ? &dialog.Add<QSpinBox>("frames a second") : nullptr;
  if (isMovie) {
    rate->setRange(1, cli::MostFrameRate);
    rate->setValue(cli::UsualFrameRate);
  }
  if (!dialog.Ask()) return {};
  const QSize size(width->value(), height->value());
  if (isMovie)
    return {ChooseFileToSave(&view, title, {"Movies (*.mp4)", "Animated pictures (*.gif)"}, suggestion), size,
            rate->value()};
  const std::string path = ChooseFileToSave(&view, title, {"Pictures (*.png)"}, suggestion);
  if (path.empty() || !ShowFailure(&view, title, [&] { CheckPicturePath(path); })) return {};
  return {path, size};
}

std::string NameFrame(const PictureOrder& order, int frame) {
  return order.Path.substr(0, order.Path.size() - 4) +
         QString("-%1.png").arg(frame, 4, 10, QChar('0')).toStdString();
}

/// The file dialog has asked only about the name without a number.
bool MayWriteFrames(QWidget& parent, const PictureOrder& order, int frames) {
  QStringList inTheWay;
  for (int frame = 0; frame < frames; ++frame) {
    if (const QFileInfo file(ToQtPath(NameFrame(order, frame))); file.exists())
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
  /// With `frames` it goes through that many time steps, and comes back; with 0 it takes one picture. The
  /// frames go into `movie`, if there is one.
  Recorder(Session& session, View& view, QMainWindow& window, PictureOrder order, int frames,
           std::unique_ptr<Movie> movie = {})
      : QProgressDialog("Saving…", "Cancel", 0, std::max(frames, 1), &window),
        session_(session),
        view_(view),
        window_(window),
        order_(std::move(order)),
        frames_(frames),
        firstStep_(GetTimeStep(session)),
        opening_(session.GetDocument().GetOpening()),
        movie_(std::move(movie)) {
    setWindowTitle("Vizlet");
    setAutoReset(false);
    connect(this, &QProgressDialog::canceled, this, [this] { Finish(); });
    if (frames > 0) session.UseEngine().ResumeStudies();
    // Not modal in Qt's sense, which would run events inside `setValue`.
    if (frames > 0 || !session.IsSettled()) show();
    if (frames > 0) SetTimeStep(session, 0);
    session.Watch(this, [this] { TakeNext(); });
  }
  ~Recorder() override {
    if (movie_) movie_->Cancel();
  }

private:
  std::string GetPath() const { return frames_ == 0 || movie_ ? order_.Path : NameFrame(order_, done_); }

  bool IsDocumentReplaced() const { return session_.GetDocument().GetOpening() != opening_; }

  /// Ends the work, with a word on why it is not complete.
  void BreakOff(const QString& cause) {
    if (frames_ == 0) {
      ShowMessage(&window_, "Save a picture", "No picture was saved: " + cause);
      return Finish();
    }
    ShowMessage(&window_, movie_ ? "Save a movie" : "Save frames",
                QString("At step %1: ").arg(done_) + cause +
                    (movie_ ? "\n\nNo movie was saved." : "\n\nThe frames end there."));
    Finish();
  }

  void TakeNext() {
    if (isOver_ || isAsking_ || saving_.valid() || !session_.IsSettled()) return;
    if (IsDocumentReplaced()) return BreakOff("another pipeline was opened.");
    if (frames_ > 0 && static_cast<int>(GetTimeStep(session_)) != done_)
      return BreakOff("the time was changed.");
    const QStringList faults = view_.ListFaults();
    if (frames_ > 0 && !faults.isEmpty()) return BreakOff(faults.join(' '));
    if (frames_ > 0 && session_.GetState().IsSurveyCutShort)
      return BreakOff("the search for the colour range of all steps was stopped.");
    if (frames_ > 0 && done_ == 0) view_.MakeRoomForAllSteps();
    const QImage picture = view_.TakePicture(movie_ ? movie_->GetSize() : order_.Size);
    if (faults.isEmpty()) return Save(picture);
    // Not from within the session's round of calls, which a question would hold up.
    isAsking_ = true;
    reset();
    hide();
    const auto ask = [this, picture, faults] { MaySaveStale(window_, faults) ? Save(picture) : Finish(); };
    QMetaObject::invokeMethod(this, ask, Qt::QueuedConnection);
  }

  void Save(const QImage& picture) {
    saving_ =
        std::async(std::launch::async, [this, picture, path = GetPath(), isLast = done_ + 1 == frames_] {
          const auto goOn = qScopeGuard([this] {
            QMetaObject::invokeMethod(
                this, [this] { NoteSaved(); }, Qt::QueuedConnection);
          });
          if (!movie_) return SavePicture(picture, path);
          movie_->Add(picture);
          if (isLast) movie_->Finish();
        });
  }

  void NoteSaved() {
    if (isOver_) return;
    if (!ShowFailure(&window_, "Save", [&] { saving_.get(); })) return Finish();
    if (!movie_ || done_ + 1 == frames_) window_.statusBar()->showMessage("Saved " + ToQt(GetPath()), 5000);
    if (++done_ >= frames_) return Finish();
    if (IsDocumentReplaced()) return BreakOff("another pipeline was opened.");
    setValue(done_);
    SetTimeStep(session_, static_cast<std::size_t>(done_));
  }

  void Finish() {
    if (movie_) movie_->Cancel();
    if (!std::exchange(isOver_, true) && frames_ > 0 && !IsDocumentReplaced())
      SetTimeStep(session_, firstStep_);
    hide();
    deleteLater();
  }

  Session& session_;
  View& view_;
  QMainWindow& window_;
  PictureOrder order_;
  int frames_;
  std::size_t firstStep_;
  UInt64 opening_;
  int done_ = 0;
  bool isAsking_ = false;
  bool isOver_ = false;
  std::unique_ptr<Movie> movie_;
  /// Its destructor waits, so closing the window loses no picture.
  std::future<void> saving_;
};

}  // namespace

bool MaySaveStale(QWidget& parent, const QStringList& faults) {
  if (faults.isEmpty()) return true;
  QMessageBox question(QMessageBox::Warning, "Out of date",
                       "This is not what the pipeline asks for.\n\n" + faults.mid(0, 6).join('\n'),
                       QMessageBox::Cancel, &parent);
  question.setTextFormat(Qt::PlainText);
  const QPushButton* anyway = question.addButton("Use it anyway", QMessageBox::AcceptRole);
  question.setDefaultButton(QMessageBox::Cancel);
  question.exec();
  return question.clickedButton() == anyway;
}

void CopyPicture(const Session& session, View& view, QMainWindow& window) {
  QStringList faults = view.ListFaults();
  for (std::size_t index = 0; faults.isEmpty() && index < session.GetGraph().Views.size(); ++index) {
    if (IsPending(session, index))
      faults.push_back("A node is still running, and its earlier result is shown.");
  }
  if (MaySaveStale(window, faults))
    QGuiApplication::clipboard()->setImage(view.TakePicture(view.size() * view.devicePixelRatioF()));
}

void ExportMovie(Session& session, View& view, QMainWindow& window, const QString& folder) {
  ShowFailure(&window, "Save a movie", [&] {
    FindMovieEncoder();
    const PictureOrder order = AskForPicture(view, "Save a movie", folder + "movie.mp4", true);
    if (order.Path.empty()) return;
    auto movie = std::make_unique<Movie>(order.Path, order.Size, order.FramesPerSecond);
    new Recorder(session, view, window, order, static_cast<int>(session.GetState().Times.size()),
                 std::move(movie));
  });
}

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
