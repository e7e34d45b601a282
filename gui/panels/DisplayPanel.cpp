#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QStandardItemModel>

#include <vizlet/core/Text.h>

#include "gui/document/Edits.h"
#include "gui/form/Editor.h"
#include "gui/look/Text.h"
#include "gui/panels/ColorControls.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

class DisplayPanel : public Panel {
public:
  explicit DisplayPanel(Session& session)
      : Panel(session),
        content_(new QWidget),
        rows_(MakeRows(content_)),
        style_(MakeChooser("style",
                           [this](int index) {
                             EditDisplay(GetSession(), GetSession().GetSelection(),
                                         [&](Display& shown) { shown.Look = static_cast<Style>(index); });
                           })),
        hint_(MakeHint("A table has no picture. The Table and Chart panels show it.")) {
    style_->addItems({"surface", "surface with edges", "wireframe", "points", "outline", "volume"});
    rows_->addRow(MakePlainLabel("style"), style_);
    opacity_ = AddNumber("opacity", "From 0, which is unseen, to 1.", &Display::Opacity);
    thickness_ =
        AddNumber("thickness", "Of points and lines, in pixels. 0 suits the data.", &Display::Thickness);
    rows_->addRow(MakeHeading("Colours"));
    colors_ = std::make_unique<ColorControls>(session, *rows_);
    FillScrolling(*this, {hint_, content_});
  }

protected:
  void Show() override {
    const Node* node = GetSession().FindSelected();
    const engine::DataDescription* data = GetSession().FindData(GetSession().GetSelection());
    content_->setVisible(data != nullptr && !data->IsTable);
    hint_->setVisible(data != nullptr && data->IsTable);
    if (data == nullptr) return;
    const Display display = GetSession().GetDisplay(node->Id);
    style_->setCurrentIndex(static_cast<int>(
        display.Look.value_or(GetSession().IsVolume(node->Id) ? Style::Volume : Style::Surface)));
    static_cast<QStandardItemModel*>(style_->model())
        ->item(static_cast<int>(Style::Volume))
        ->setEnabled(data->Dimension == 3);
    opacity_->Show({FormatNumber(display.Opacity), {0, 1}});
    thickness_->Show({FormatNumber(display.Thickness), {0, 20}});
    colors_->Show();
  }

private:
  Editor* AddNumber(const std::string& name, const std::string& help, Float64 Display::*number) {
    return AddEditor(*rows_, plugin::NumberParameter(name, 0, help), [this, number](const std::string& text) {
      bool isNumber = false;
      const Float64 value = ToQt(text).toDouble(&isNumber);
      EditDisplay(GetSession(), GetSession().GetSelection(), [&](Display& shown) {
        shown.*number = isNumber && std::isfinite(value) ? value : Display().*number;
      });
      Show();
    });
  }

  QWidget* content_;
  QFormLayout* rows_;
  QComboBox* style_;
  QLabel* hint_;
  Editor* opacity_;
  Editor* thickness_;
  std::unique_ptr<ColorControls> colors_;
};

}  // namespace

QWidget* MakeDisplayPanel(Session& session) { return new DisplayPanel(session); }

}  // namespace vizlet::gui
