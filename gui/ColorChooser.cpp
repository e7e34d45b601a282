#include "gui/ColorChooser.h"

#include <algorithm>

#include <QBoxLayout>
#include <QComboBox>

#include "gui/Text.h"

namespace vizlet::gui {

ColorChooser::ColorChooser(const std::function<void()>& chosen)
    : fieldBox_(new QComboBox), componentBox_(new QComboBox) {
  fieldBox_->setObjectName("color field");
  fieldBox_->setFixedWidth(220);
  componentBox_->setObjectName("color component");
  componentBox_->setFixedWidth(120);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(6, 0, 6, 0);
  row->addWidget(MakePlainLabel("Colour by"));
  row->addWidget(fieldBox_);
  row->addWidget(componentBox_);
  setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

  connect(fieldBox_, qOverload<int>(&QComboBox::activated), this, [this, chosen](int index) {
    coloring_ = {};
    if (index > 0) {
      const cont::Field& field = fields_.at(static_cast<std::size_t>(index - 1)).Header;
      coloring_ = {field.GetName(), field.GetAssociation(), ListComponents(field).front()};
    }
    wanted_ = coloring_;
    ShowColoring();
    chosen();
  });
  connect(componentBox_, qOverload<int>(&QComboBox::activated), this, [this, chosen] {
    coloring_.Component = componentBox_->currentData().toInt();
    wanted_ = coloring_;
    chosen();
  });
  ShowColoring();
}

void ColorChooser::Show(const Answer& answer) {
  fields_ = answer.Drawn.Fields;
  coloring_ = ChooseColoring(answer);
  if (wanted_) {
    const FieldDescription* field = answer.Drawn.FindField(wanted_->Field, wanted_->Place);
    if (wanted_->IsPlain() ||
        (field != nullptr && std::ranges::count(ListComponents(field->Header), wanted_->Component) > 0)) {
      coloring_ = *wanted_;
    }
  }
  ShowColoring();
}

void ColorChooser::ShowColoring() {
  fieldBox_->clear();
  componentBox_->clear();
  fieldBox_->addItem("Plain colour");
  for (const FieldDescription& described : fields_) {
    const cont::Field& field = described.Header;
    fieldBox_->addItem(ToQt(field.GetName()) + (field.IsCellField() ? " (cells)" : ""));
    if (field.GetName() != coloring_.Field || field.GetAssociation() != coloring_.Place) continue;
    fieldBox_->setCurrentIndex(fieldBox_->count() - 1);
    if (field.GetNumberOfComponents() == 1) continue;
    for (const IdComponent component : ListComponents(field))
      componentBox_->addItem(ToQt(NameComponent(field, component)), component);
    componentBox_->setCurrentIndex(componentBox_->findData(coloring_.Component));
  }
  fieldBox_->setEnabled(!fields_.empty());
  componentBox_->setEnabled(componentBox_->count() > 0);
}

}  // namespace vizlet::gui
