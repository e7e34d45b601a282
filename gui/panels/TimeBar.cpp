#include <algorithm>

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include "gui/document/Edits.h"
#include "gui/look/Icons.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"

namespace vizlet::gui {
namespace {

class TimeBar : public QWidget {
public:
  explicit TimeBar(Session& session)
      : session_(session), slider_(new QSlider(Qt::Horizontal)), label_(MakePlainLabel()) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 3, 10, 3);
    const auto add = [&](Symbol symbol, const QString& text, const QKeySequence& keys) {
      auto* action = new QAction(MakeIcon(symbol), text, this);
      action->setShortcut(keys);
      addAction(action);
      auto* button = new QToolButton;
      button->setDefaultAction(action);
      button->setAutoRaise(true);
      row->addWidget(button);
      return action;
    };
    connect(add(Symbol::Previous, "Previous time step", QKeySequence("Ctrl+,")), &QAction::triggered, this,
            [this] { Step(-1); });
    play_ = add(Symbol::Play, "Play", QKeySequence("Ctrl+P"));
    connect(add(Symbol::Next, "Next time step", QKeySequence("Ctrl+.")), &QAction::triggered, this,
            [this] { Step(1); });
    slider_->setObjectName("time");
    slider_->setPageStep(1);
    label_->setObjectName("time label");
    row->addWidget(slider_, 1);
    row->addWidget(label_);

    play_->setCheckable(true);
    frame_.setSingleShot(true);
    connect(play_, &QAction::toggled, this, [this](bool plays) {
      play_->setIcon(MakeIcon(plays ? Symbol::Pause : Symbol::Play));
      Advance();
    });
    connect(&frame_, &QTimer::timeout, this, [this] { Advance(); });
    connect(slider_, &QSlider::sliderPressed, this, [this] { play_->setChecked(false); });
    connect(slider_, &QSlider::valueChanged, this,
            [this](int step) { SetTimeStep(session_, static_cast<std::size_t>(step)); });
    session.Watch(this, [this] { Show(); });
    hide();
  }

private:
  /// Whoever looks at a series' last step is taken on to its next, unless that would cost them a redo.
  void FollowNewSteps() {
    std::map<std::string, Float64> ends;
    std::optional<Float64> latest;
    for (const Node& node : session_.GetGraph().Nodes) {
      const std::vector<Float64>& times = session_.GetNodeState(node.Id).Times;
      if (node.File.empty() || times.empty()) continue;
      const auto end = ends_.find(node.File);
      const Float64 shown = session_.GetGraph().Time.value_or(times.front());
      if (end != ends_.end() && end->second == shown && times.back() > end->second) latest = times.back();
      ends[node.File] = times.back();
    }
    ends_ = std::move(ends);
    if (latest && !slider_->isSliderDown() && !session_.GetDocument().GetHistory().canRedo())
      SetTimeStep(session_, pipeline::FindTimeStep(session_.GetState().Times, latest));
  }

  void Show() {
    FollowNewSteps();
    const std::vector<Float64>& times = session_.GetState().Times;
    setVisible(times.size() > 1);
    for (QAction* action : actions()) action->setEnabled(times.size() > 1);
    const auto isStopped = [](const auto& node) { return node.second.Now == engine::Status::Cancelled; };
    if (times.size() < 2 || std::ranges::any_of(session_.GetState().Nodes, isStopped))
      play_->setChecked(false);
    if (times.size() < 2) return;
    const std::size_t step = GetTimeStep(session_);
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(static_cast<int>(times.size() - 1));
    if (!slider_->isSliderDown()) slider_->setValue(static_cast<int>(step));
    // Counted from 0, as `--time-step` does.
    label_->setText(QString("time %1  (step %2 of 0–%3)")
                        .arg(WriteTimeOfStep(times, step))
                        .arg(step)
                        .arg(times.size() - 1));
    label_->setMinimumWidth(std::max(label_->minimumWidth(), label_->sizeHint().width()));
    if (!frame_.isActive() && session_.IsShown() && play_->isChecked()) frame_.start(0);
  }

  void Step(int steps) {
    const auto count = std::ssize(session_.GetState().Times);
    if (count > 0)
      SetTimeStep(session_,
                  static_cast<std::size_t>((static_cast<Id>(GetTimeStep(session_)) + steps + count) % count));
  }

  /// Every step is shown, for at least a tenth of a second.
  void Advance() {
    if (!play_->isChecked() || !session_.IsShown()) return;
    Step(1);
    frame_.start(100);
  }

  Session& session_;
  QSlider* slider_;
  QLabel* label_;
  QAction* play_;
  QTimer frame_;
  /// Each file's last time, as it was last shown.
  std::map<std::string, Float64> ends_;
};

}  // namespace

QWidget* MakeTimeBar(Session& session) { return new TimeBar(session); }

}  // namespace vizlet::gui
