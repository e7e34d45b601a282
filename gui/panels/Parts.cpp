#include "gui/panels/Parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QScrollArea>
#include <QTreeWidget>

#include "gui/look/Text.h"

namespace vizlet::gui {

Panel::Panel(Session& session) : session_(session) {
  session.Watch(this, [this] {
    if (isVisible()) Show();
  });
}

void FillScrolling(QWidget& panel, std::initializer_list<QWidget*> contents) {
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  for (QWidget* content : contents) column->addWidget(content);
  column->addStretch(1);
  auto* area = new QScrollArea;
  area->setWidget(page);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  auto* whole = new QVBoxLayout(&panel);
  whole->setContentsMargins(0, 0, 0, 0);
  whole->addWidget(area);
}

QTreeWidget* MakeTree(const QString& name, const QStringList& titles) {
  auto* tree = new QTreeWidget;
  tree->setObjectName(name);
  tree->setHeaderLabels(titles);
  tree->setHeaderHidden(titles.join("").isEmpty());
  tree->setUniformRowHeights(true);
  tree->setIndentation(14);
  tree->setFrameShape(QFrame::NoFrame);
  return tree;
}

QTreeWidgetItem* AddTreeRow(QTreeWidgetItem* parent, const QStringList& cells) {
  auto* item = new QTreeWidgetItem(cells);
  for (int column = 0; column < cells.size(); ++column)
    item->setToolTip(column, PlainToolTip(cells[column].toStdString()));
  parent->addChild(item);
  return item;
}

QComboBox* MakeChooser(const QString& name, const std::function<void(int index)>& chosen) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(8);
  box->setMaxVisibleItems(24);
  QObject::connect(box, qOverload<int>(&QComboBox::activated), box, chosen);
  return box;
}

void ShowChoices(QComboBox& box, const QStringList& items, int current) {
  if (box.property("items").toStringList() != items) {
    box.setProperty("items", items);
    box.clear();
    box.addItems(items);
  }
  if (box.currentIndex() != current) box.setCurrentIndex(current);
}

QString WriteCell(const engine::Rows& rows, std::size_t row, std::size_t column) {
  QString exact = ToQt(rows.Values.at(row).at(column));
  bool isNumber = false;
  const Float64 value = exact.toDouble(&isNumber);
  if (!isNumber || !rows.Spans.at(column).IsNonEmpty()) return exact;
  return WriteNumber(value, rows.Spans[column]);
}

QString NameBlock(const engine::DataDescription& data, std::size_t block) {
  const std::vector<std::string>& path = data.Blocks.at(block).Path;
  QStringList names;
  for (const std::string& name : path) {
    if (!name.empty()) names.push_back(ToQt(name));
  }
  if (path.empty() || path.back().empty()) names.push_back("block " + QString::number(block));
  return names.join(" / ");
}

}  // namespace vizlet::gui
