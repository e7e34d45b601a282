#include <algorithm>

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

#include "gui/look/Text.h"
#include "gui/panels/Panels.h"

namespace vizlet::gui {
namespace {

QString DescribeResult(const Session& session) {
  const Node* node = session.FindSelected();
  const engine::NodeState& state = session.GetNodeState(session.GetSelection());
  if (node == nullptr || !state.Data || session.IsStale(node->Id)) return {};
  const engine::DataDescription& data = *state.Data;
  const QString size =
      data.IsTable ? "a table" : WriteCount(data.Points, "point") + ", " + WriteCount(data.Cells, "cell");
  const Float64 time = state.Report.Milliseconds;
  return size + (node->File.empty() ? ", made in " : ", read in ") +
         (time < 1000 ? QString::number(time, 'f', time < 10 ? 1 : 0) + " ms"
                      : QString::number(time / 1000, 'f', 1) + " s");
}

class StatusLine : public QWidget {
public:
  explicit StatusLine(Session& session)
      : session_(session), label_(MakePlainLabel()), progress_(new QProgressBar), cancel_(new QToolButton) {
    label_->setObjectName("status");
    label_->setMaximumWidth(600);
    progress_->setObjectName("progress");
    progress_->setTextVisible(false);
    progress_->setFixedSize(140, fontMetrics().height());
    cancel_->setObjectName("cancel");
    cancel_->setText("Cancel");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 4, 0);
    row->addWidget(label_);
    row->addWidget(progress_);
    row->addWidget(cancel_);
    setFixedHeight(cancel_->sizeHint().height());
    connect(cancel_, &QToolButton::clicked, this, [this] { session_.UseEngine().Cancel(); });
    // Quick work shows no bar, which would only flicker.
    patience_.setSingleShot(true);
    patience_.setInterval(250);
    connect(&patience_, &QTimer::timeout, this, [this] { Show(); });
    session.Watch(this, [this] { Show(); });
  }

private:
  void Show() {
    const engine::State& state = session_.GetState();
    const bool isBusy = state.IsBusy || (state.IsSurveying && state.Active);
    if (!std::exchange(wasBusy_, isBusy) && isBusy) patience_.start();
    const bool isSlow = isBusy && !patience_.isActive() && state.Active;
    progress_->setVisible(isSlow);
    cancel_->setVisible(isSlow);
    if (!isSlow) {
      const auto building = std::ranges::find(state.Watched, engine::WatchedFolder::Build::Running,
                                              &engine::WatchedFolder::Last);
      return label_->setText(building != state.Watched.end()
                                 ? "Building " + ToQt(FileNameOf(building->Folder)) + "…"
                                 : DescribeResult(session_));
    }
    const cont::Progress& done = state.Active->Progress;
    label_->setText(ToQt(state.Active->Doing) + (done.Pass > 1 ? QString(", pass %1").arg(done.Pass) : "") +
                    "…");
    progress_->setMaximum(done.Pass > 0 ? 100 : 0);
    progress_->setValue(qRound(100 * done.Fraction));
  }

  Session& session_;
  QLabel* label_;
  QProgressBar* progress_;
  QToolButton* cancel_;
  QTimer patience_;
  bool wasBusy_ = false;
};

}  // namespace

QWidget* MakeStatusLine(Session& session) { return new StatusLine(session); }

}  // namespace vizlet::gui
