#include "gui/form/Checklist.h"

#include <algorithm>
#include <set>
#include <string_view>

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QToolButton>

#include <vizlet/plugin/Selection.h>

#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

/// A name as it stands in a list of fields or blocks, with a backslash before each of the `signs`.
std::string WriteListEntry(const std::string& name, std::string_view signs) {
  std::string entry;
  for (const char letter : name)
    (entry += signs.find(letter) != std::string_view::npos ? "\\" : "") += letter;
  return entry;
}

constexpr std::string_view BlockListSigns = ",\\";
constexpr std::string_view FieldListSigns = ",\\*?";

using IsListed = std::function<bool(const std::string& name)>;

/// Only the words with wildcards are tried one by one, since a list may name thousands of fields.
IsListed ReadListOfFields(const std::string& list) {
  std::set<std::string> names;
  std::vector<std::string> patterns;
  for (const std::string& word : plugin::SplitFieldList(list)) {
    if (word.find_first_of(FieldListSigns) == std::string::npos) {
      names.insert(word);
    } else {
      patterns.push_back(word);
    }
  }
  return [names, request = plugin::DataRequest{.Fields = patterns}](const std::string& name) {
    const cont::UnknownArrayHandle none(cont::ScalarType::Float32, 1);
    return names.contains(name) ||
           plugin::WantsField(request, {name, cont::Field::Association::Points, none});
  };
}

/// A block is listed if a word is any run of the names in its path.
IsListed ReadListOfBlocks(const std::string& list) {
  std::set<std::string> words;
  for (const std::string& word : plugin::SplitFieldList(list))
    words.insert(ToQt(word).trimmed().toStdString());
  return [words](const std::string& name) {
    const std::string path = plugin::SplitFieldList(WriteListEntry(name + '/', BlockListSigns)).at(0);
    for (std::size_t from = 0; from < path.size(); from = path.find('/', from) + 1) {
      for (std::size_t to = path.find('/', from); to != std::string::npos; to = path.find('/', to + 1)) {
        if (words.contains(path.substr(from, to - from))) return true;
      }
    }
    return false;
  };
}

}  // namespace

Checklist::Checklist(const std::string& option, Edited edited)
    : hasFields_(option == plugin::FieldsOption),
      edited_(std::move(edited)),
      search_(new QLineEdit),
      list_(new QListWidget) {
  search_->setObjectName(ToQt(option + " search"));
  search_->setPlaceholderText(ToQt("Search the " + option));
  list_->setObjectName(ToQt(option + " list"));
  list_->setUniformItemSizes(true);
  list_->setSelectionMode(QAbstractItemView::NoSelection);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setTextElideMode(Qt::ElideLeft);
  auto* tools = new QHBoxLayout;
  tools->addWidget(search_);
  for (const bool ticks : {true, false}) {
    auto* button = new QToolButton;
    button->setText(ticks ? "All" : "None");
    button->setObjectName(ToQt((ticks ? "all " : "no ") + option));
    button->setToolTip(ticks ? "Tick all that are listed"
                             : "Untick all that are listed, and then tick those to read");
    tools->addWidget(button);
    connect(button, &QToolButton::clicked, this, [this, ticks] { TickShown(ticks); });
  }
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(4);
  column->addLayout(tools);
  column->addWidget(list_);
  connect(search_, &QLineEdit::textChanged, this, [this] { HideOthers(); });
  connect(list_, &QListWidget::itemChanged, this, [this] { Commit(); });
  hide();
}

void Checklist::Show(const EditorState& state) {
  if (state.Value == state_.Value && state.Choices == state_.Choices) return;
  const QSignalBlocker quiet(list_);
  if (std::exchange(state_, state).Choices != state.Choices) {
    list_->clear();
    for (const std::string& name : state.Choices) list_->addItem(ToQt(name));
    HideOthers();
  }
  const IsListed isListed = hasFields_ ? ReadListOfFields(state.Value) : ReadListOfBlocks(state.Value);
  for (int row = 0; const std::string& name : state.Choices)
    list_->item(row++)->setCheckState(state.Value.empty() || isListed(name) ? Qt::Checked : Qt::Unchecked);
  setVisible(list_->count() > 1);
  list_->setFixedHeight(std::min(list_->count(), 8) * std::max(list_->sizeHintForRow(0), 0) +
                        2 * list_->frameWidth());
}

void Checklist::HideOthers() {
  for (int row = 0; row < list_->count(); ++row)
    list_->setRowHidden(row, !list_->item(row)->text().contains(search_->text(), Qt::CaseInsensitive));
}

void Checklist::TickShown(bool isTicked) {
  {
    const QSignalBlocker quiet(list_);
    for (int row = 0; row < list_->count(); ++row) {
      if (!list_->isRowHidden(row)) list_->item(row)->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
    }
  }
  Commit();
}

void Checklist::Commit() {
  std::string value;
  int ticked = 0;
  for (int row = 0; const std::string& name : state_.Choices) {
    if (list_->item(row++)->checkState() != Qt::Checked) continue;
    if (ticked++ > 0) value += ',';
    value += WriteListEntry(name, hasFields_ ? FieldListSigns : BlockListSigns);
  }
  // With no tick, the last choice stays until the first of the next is made.
  if (ticked > 0) edited_(ticked == list_->count() ? "" : value);
}

}  // namespace vizlet::gui
