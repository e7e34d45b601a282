#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "gui/document/Marking.h"
#include "gui/look/Text.h"
#include "gui/look/Theme.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

class SelectionBar : public QWidget {
public:
  explicit SelectionBar(Session& session)
      : session_(session),
        take_(MakeChooser("selection kind", [this](int) { ChangeMarking(session_, "take", GetTake()); })),
        condition_(new QLineEdit),
        status_(MakeParagraph()) {
    take_->addItems({"cells", "points", "faces"});
    take_->setMinimumContentsLength(4);
    condition_->setObjectName("selection condition");
    condition_->setPlaceholderText("where, such as x>0");
    condition_->setToolTip("A condition, written as for the calculator");
    status_->setObjectName("selection");
    connect(condition_, &QLineEdit::returnPressed, this, [this] {
      condition_->setModified(false);
      MarkWhere(session_, GetTake(), condition_->text().trimmed().toStdString());
    });

    Add("Select by a c&ondition…", {}, "Ctrl+Shift+F", [this] { AskForCondition(); });
    QAction* invert = Add("In&vert the selection", {}, {}, [this] {
      ChangeMarking(session_, "invert", session_.GetMarking().Rules.contains("invert") ? "" : "true");
    });
    QAction* back = Add("P&revious selection", "Back", {}, [this] { RestoreMarking(session_); });
    QAction* clear = Add("C&lear the selection", "Clear", "Ctrl+Shift+A", [this] { ClearMarking(session_); });
    QAction* extract =
        Add("&Extract the selection", "Extract", "Ctrl+Shift+E", [this] { ExtractMarking(session_); });
    QAction* history =
        Add("Chart the pick's &history", "History", "Ctrl+Shift+Y", [this] { AddHistory(session_); });

    auto* top = new QHBoxLayout;
    top->addWidget(take_);
    top->addWidget(condition_, 1);
    auto* buttons = new QHBoxLayout;
    for (QAction* action : {extract, history, back, clear}) {
      auto* button = new QToolButton;
      button->setDefaultAction(action);
      button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
      buttons->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 4);
    column->setSpacing(4);
    column->addLayout(top);
    column->addLayout(buttons);
    column->addWidget(status_);

    FollowMarking(session, this);
    session.Watch(this, [this, invert, back, clear, extract, history] {
      const Session::Marking& marking = session_.GetMarking();
      invert->setEnabled(marking.Node != 0);
      back->setEnabled(!marking.Earlier.empty());
      clear->setEnabled(marking.Node != 0 || session_.GetPick());
      extract->setEnabled(CanExtractMarking(session_));
      history->setEnabled(CanAddHistory(session_));
      Show(marking);
    });
  }

private:
  QAction* Add(const QString& text, const QString& label, const QString& keys,
               const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setIconText(label);
    action->setToolTip(QString(text).remove('&'));
    action->setShortcut(QKeySequence(keys));
    connect(action, &QAction::triggered, this, act);
    addAction(action);
    return action;
  }

  std::string GetTake() const { return take_->currentText().toStdString(); }

  void AskForCondition() {
    QWidget* dock = parentWidget()->parentWidget();
    dock->show();
    dock->raise();
    condition_->setFocus();
    condition_->selectAll();
  }

  void Show(const Session::Marking& marking) {
    if (std::exchange(rules_, marking.Rules) != marking.Rules) {
      if (rules_.contains("take")) take_->setCurrentText(ToQt(rules_.at("take")));
      condition_->setText(rules_.contains("where") ? ToQt(rules_.at("where")) : QString());
    }
    const bool hasFailed = marking.Found && marking.Found->Failed;
    QPalette colors;
    if (hasFailed) colors.setColor(QPalette::WindowText, GetErrorColor());
    status_->setPalette(colors);
    status_->setText(hasFailed ? ToQt(marking.Found->Failed->Message) : Describe(marking));
    status_->setVisible(!status_->text().isEmpty());
  }

  QString Describe(const Session::Marking& marking) const {
    const Node* node = session_.GetGraph().Find(marking.Node);
    if (node == nullptr || IsMarkingThePick(session_)) return {};
    if (!marking.Found) return "Selecting…";
    const engine::Preview& found = marking.Found->Value;
    const QString count = GetTake() == "points"  ? WriteCount(found.Points, "point")
                          : GetTake() == "cells" ? WriteCount(found.Cells, "cell")
                                                 : WriteCount(found.Cells, "surface cell");
    return count + " of " + ToQt(node->Name);
  }

  Session& session_;
  QComboBox* take_;
  QLineEdit* condition_;
  QLabel* status_;
  /// As they were last shown.
  plugin::Settings rules_;
};

}  // namespace

QWidget* MakeSelectionBar(Session& session) { return new SelectionBar(session); }

}  // namespace vizlet::gui
