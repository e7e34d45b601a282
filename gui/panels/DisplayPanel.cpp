#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QStandardItemModel>
#include <QTabWidget>

#include <vizlet/core/Text.h>

#include "gui/document/Edits.h"
#include "gui/form/Editor.h"
#include "gui/look/Text.h"
#include "gui/panels/DisplayRows.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

class DisplayPanel : public Panel {
public:
  explicit DisplayPanel(Session& session)
      : Panel(session),
        pages_(new QTabWidget),
        rows_(&AddPage("Look")),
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
    parts_.push_back(AddColorRows(session, *rows_));
    parts_.push_back(AddLegendRows(session, AddPage("Legend")));
    parts_.push_back(AddLabelRows(session, AddPage("Labels")));
    parts_.push_back(AddVolumeRows(session, AddPage("Volume")));
    pages_->setObjectName("display pages");
    pages_->setDocumentMode(true);
    hint_->setAlignment(Qt::AlignTop);
    hint_->setMargin(9);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(0, 0, 0, 0);
    whole->addWidget(hint_);
    whole->addWidget(pages_);
  }

protected:
  void Show() override {
    const Node* node = GetSession().FindSelected();
    const engine::DataDescription* data = GetSession().FindData(GetSession().GetSelection());
    pages_->setVisible(data != nullptr && !data->IsTable);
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
    const NodeColors colors = FindColors(GetSession(), GetSession().GetViewIndex(), node->Id);
    const Layer layer = PlanLayer(GetSession(), GetSession().GetViewIndex(), node->Id);
    for (const std::unique_ptr<DisplayRows>& part : parts_) part->Show(colors, layer);
  }

private:
  QFormLayout& AddPage(const QString& title) {
    auto* page = new QWidget;
    auto* content = new QWidget;
    FillScrolling(*page, {content});
    pages_->addTab(page, title);
    return *MakeRows(content);
  }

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

  QTabWidget* pages_;
  QFormLayout* rows_;
  QComboBox* style_;
  QLabel* hint_;
  Editor* opacity_;
  Editor* thickness_;
  std::vector<std::unique_ptr<DisplayRows>> parts_;
};

}  // namespace

QWidget* MakeDisplayPanel(Session& session) { return new DisplayPanel(session); }

}  // namespace vizlet::gui
