#include "gui/panels/DisplayRows.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "gui/look/Text.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {

QLineEdit* MakeDisplayLine(const QString& name, const std::function<void(const std::string& text)>& typed) {
  auto* line = new QLineEdit;
  line->setObjectName(name);
  line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QObject::connect(line, &QLineEdit::editingFinished, line, [line, typed] {
    if (!line->isModified()) return;
    const QString text = line->text();
    // What is refused leaves the old text. The line forgets its own history, since undo is the pipeline's.
    line->setText(line->property("shown").toString());
    typed(text.toStdString());
  });
  return line;
}

void ShowDisplayLine(QLineEdit& line, const QString& text, const QString& placeholder) {
  line.setProperty("shown", text);
  line.setPlaceholderText(placeholder);
  if (line.isModified() || line.text() == text) return;
  line.setText(text);
  line.setCursorPosition(0);
}

QCheckBox* MakeDisplayTick(const QString& text, const QString& help,
                           const std::function<void(bool)>& ticked) {
  auto* box = new QCheckBox(text);
  box->setObjectName(text);
  box->setToolTip(help);
  QObject::connect(box, &QCheckBox::clicked, box, ticked);
  return box;
}

QComboBox* MakeAnchorChooser(const QString& name, const std::function<void(Anchor)>& chosen) {
  QComboBox* box = MakeChooser(name, [chosen](int index) { chosen(static_cast<Anchor>(index)); });
  for (const char* anchor : AnchorNames) box->addItem(anchor);
  return box;
}

QWidget* AddDisplayRow(QFormLayout& rows, const std::string& label, std::initializer_list<QWidget*> widgets) {
  auto* holder = new QWidget;
  auto* row = new QHBoxLayout(holder);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(4);
  for (QWidget* widget : widgets) row->addWidget(widget);
  rows.addRow(MakePlainLabel(label), holder);
  return holder;
}

}  // namespace vizlet::gui
