#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "gui/document/Edits.h"
#include "gui/document/Marking.h"
#include "gui/look/Text.h"
#include "gui/panels/DisplayRows.h"

namespace vizlet::gui {
namespace {

class LabelControls : public DisplayRows {
public:
  LabelControls(Session& session, QFormLayout& rows) : session_(session) {
    AddValueRows(rows);
    rows.addRow(MakeHeading("In this view"));
    stamp_ = MakeDisplayTick("time stamp", {},
                             [this](bool on) { EditView([&](Scenery& view) { view.HasTimeStamp = on; }); });
    timeText_ = MakeDisplayLine("time text", [this](const std::string& text) {
      EditView([&](Scenery& view) { view.TimeText = text; });
    });
    timePlace_ = MakeAnchorChooser(
        "time place", [this](Anchor place) { EditView([&](Scenery& view) { view.TimePlace = place; }); });
    const char* help = R"({time} and {step} stand for those that are shown, and \n for a new line.)";
    timeText_->setToolTip(help);
    AddDisplayRow(rows, "", {stamp_});
    AddDisplayRow(rows, "", {timeText_});
    AddDisplayRow(rows, "", {timePlace_});
    for (std::size_t anchor = 0; anchor < texts_.size(); ++anchor) {
      texts_[anchor] =
          MakeDisplayLine(QString("text ") + AnchorNames[anchor], [this, anchor](const std::string& text) {
            EditView([&](Scenery& view) { view.Texts[anchor] = text; });
          });
      texts_[anchor]->setToolTip(help);
      AddDisplayRow(rows, AnchorNames[anchor], {texts_[anchor]});
    }
    size_ = MakeDisplayLine("text size", [this](const std::string& text) {
      const Float64 size = text.empty() ? Scenery().TextSize : ToQt(text).toDouble();
      if (size > 0) EditView([&](Scenery& view) { view.TextSize = std::clamp(size, 6.0, 72.0); });
    });
    size_->setToolTip("Of legends and labels, in pixels. It grows with a saved picture.");
    AddDisplayRow(rows, "text size", {size_});
  }

  void Show(const NodeColors& colors, const Layer& layer) override {
    extremes_->setEnabled(colors.Field != nullptr);
    least_->setChecked(layer.Shown.LabelsLeast);
    greatest_->setChecked(layer.Shown.LabelsGreatest);
    pin_->setEnabled(session_.GetPick() &&
                     session_.GetPick()->Place != cont::Field::Association::WholeDataSet &&
                     FindColors(session_, colors.View, session_.GetPick()->Found.Of.Node).Field != nullptr);
    unpin_->setEnabled(!layer.Shown.Pins.empty());
    const Scenery view = Scenery::Read(session_.GetView().Options);
    stamp_->setChecked(view.HasTimeStamp);
    timePlace_->setCurrentIndex(static_cast<int>(view.TimePlace));
    ShowDisplayLine(*timeText_, ToQt(view.TimeText), "time {time}");
    timePlace_->setEnabled(view.HasTimeStamp);
    timeText_->setEnabled(view.HasTimeStamp);
    for (std::size_t anchor = 0; anchor < texts_.size(); ++anchor)
      ShowDisplayLine(*texts_[anchor], ToQt(view.Texts[anchor]), "text");
    ShowDisplayLine(*size_, QString::number(view.TextSize));
  }

private:
  void AddValueRows(QFormLayout& rows) {
    const auto makeTick = [this](const char* text, bool Display::*flag) {
      return MakeDisplayTick(
          text, "Of the field that colours the node, even if it is inside a solid.", [this, flag](bool on) {
            EditDisplay(session_, session_.GetSelection(), [&](Display& shown) { shown.*flag = on; });
          });
    };
    least_ = makeTick("least", &Display::LabelsLeast);
    greatest_ = makeTick("greatest", &Display::LabelsGreatest);
    extremes_ = AddDisplayRow(rows, "label", {least_, greatest_});
    pin_ = new QPushButton("Label it");
    pin_->setToolTip("Writes the value at the point or cell that you have picked in the view.");
    QObject::connect(pin_, &QPushButton::clicked, pin_, [this] { PinPicked(); });
    unpin_ = new QPushButton("Remove");
    unpin_->setObjectName("remove label");
    unpin_->setToolTip("Removes the last such label of this node.");
    QObject::connect(unpin_, &QPushButton::clicked, unpin_, [this] {
      EditDisplay(session_, session_.GetSelection(), [](Display& shown) {
        if (!shown.Pins.empty()) shown.Pins.pop_back();
      });
    });
    AddDisplayRow(rows, "picked", {pin_, unpin_});
  }

  void PinPicked() {
    const std::shared_ptr<const Session::Pick> pick = session_.GetPick();
    if (!pick) return;
    const engine::Picked& found = pick->Found;
    const engine::BlockDescription& block = pick->Data->Blocks.at(found.Of.Block);
    const bool isCell = pick->Place == cont::Field::Association::Cells;
    EditDisplay(session_, found.Of.Node, [&](Display& shown) {
      shown.Pins.push_back(
          {found.Of.Block, isCell, found.Index, isCell ? block.Cells : block.Points, found.Position});
    });
    ClearMarking(session_);
  }

  void EditView(const std::function<void(Scenery&)>& change) {
    EditScenery(session_, "Change the view's text", change);
  }

  Session& session_;
  QWidget* extremes_ = nullptr;
  QCheckBox* least_ = nullptr;
  QCheckBox* greatest_ = nullptr;
  QPushButton* pin_ = nullptr;
  QPushButton* unpin_ = nullptr;
  QCheckBox* stamp_ = nullptr;
  QLineEdit* timeText_ = nullptr;
  QComboBox* timePlace_ = nullptr;
  std::array<QLineEdit*, AnchorNames.size()> texts_{};
  QLineEdit* size_ = nullptr;
};

}  // namespace

std::unique_ptr<DisplayRows> AddLabelRows(Session& session, QFormLayout& rows) {
  return std::make_unique<LabelControls>(session, rows);
}

}  // namespace vizlet::gui
