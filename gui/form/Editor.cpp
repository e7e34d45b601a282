#include "gui/form/Editor.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QToolButton>

#include <vizlet/plugin/Settings.h>

#include "gui/look/Dialogs.h"
#include "gui/look/Icons.h"
#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

using plugin::Parameter;
using plugin::ParameterKind;

QBoxLayout* LayOut(QWidget* editor, QBoxLayout::Direction direction = QBoxLayout::LeftToRight) {
  auto* layout = new QBoxLayout(direction, editor);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(4);
  return layout;
}

/// A line of text that calls `commit` when the user has changed it and presses Enter or leaves.
QLineEdit* MakeLine(const std::string& name, const std::function<void()>& commit) {
  auto* line = new QLineEdit;
  line->setObjectName(ToQt(name));
  line->setPlaceholderText("not set");
  QObject::connect(line, &QLineEdit::editingFinished, line, [line, commit] {
    if (!line->isModified()) return;
    // It forgets its own history, since undo is now the pipeline's.
    const int cursor = line->cursorPosition();
    line->setText(line->text());
    line->setCursorPosition(cursor);
    commit();
  });
  return line;
}

void ShowText(QLineEdit* line, const QString& text) {
  if (line->isModified() || line->text() == text) return;
  line->setText(text);
  line->setCursorPosition(0);
}

/// With digits that fit a narrow box, which would otherwise cut off an exponent and so show another number.
QString Abbreviate(const QString& number, bool mayRound) {
  bool isNumber = false;
  const Float64 value = number.toDouble(&isNumber);
  if (!mayRound || !isNumber || number.size() <= 8) return number;
  const QString plain = QString::number(value, 'g', std::max(5, static_cast<int>(number.indexOf('.')) + 1));
  return plain.contains('e') ? QString::number(value, 'g', 3) : plain;
}

class TextEditor : public Editor {
public:
  TextEditor(const Parameter& parameter, const Edited& edited)
      : line_(MakeLine(parameter.Name, [this, edited] { edited(line_->text().toStdString()); })) {
    LayOut(this)->addWidget(line_);
    names_ = line_->addAction(MakeIcon(Symbol::More), QLineEdit::TrailingPosition);
    names_->setObjectName(ToQt(parameter.Name + " names"));
    names_->setToolTip("Put in the name of a field or block");
    names_->setVisible(false);
    connect(names_, &QAction::triggered, this, [this, edited] { OfferNames(edited); });
    if (parameter.Kind != ParameterKind::File && parameter.Kind != ParameterKind::Input) return;
    auto* browse = new QToolButton;
    browse->setObjectName(ToQt(parameter.Name + " browse"));
    browse->setText("…");
    browse->setToolTip("Choose a file");
    layout()->addWidget(browse);
    connect(browse, &QToolButton::clicked, this, [this, edited] {
      // Not from within the click, since the form may be replaced while the dialog is open.
      const auto choose = [parent = window(), start = line_->text(), edited] {
        const std::string path = ChooseFileToOpen(parent, "Choose a file", {}, start);
        if (!path.empty()) edited(path);
      };
      QMetaObject::invokeMethod(window(), choose, Qt::QueuedConnection);
    });
  }
  void Show(const EditorState& state) override {
    const bool isNew = line_->text() != ToQt(state.Value);
    ShowText(line_, ToQt(state.Value));
    // The end of a path says most.
    if (isNew && !line_->isModified() && state.Value.starts_with('/')) line_->end(false);
    state_ = state;
    names_->setVisible(!state.Choices.empty());
  }

private:
  /// A name takes the place of a default or of another name, and is otherwise put in at the cursor.
  void OfferNames(const Edited& edited) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const std::string& name : state_.Choices) {
      connect(menu->addAction(PlainMenuText(ToQt(name))), &QAction::triggered, this, [this, edited, name] {
        const std::string text = line_->text().toStdString();
        if ((state_.IsDefault && text == state_.Value) || std::ranges::count(state_.Choices, text) > 0)
          line_->selectAll();
        line_->insert(ToQt(name));
        line_->setModified(false);
        edited(line_->text().toStdString());
      });
    }
    menu->popup(line_->mapToGlobal(line_->rect().bottomLeft()));
  }

  QLineEdit* line_;
  QAction* names_;
  EditorState state_;
};

/// A number, an integer or a list. The slider sets one value.
class NumberEditor : public Editor {
public:
  NumberEditor(const Parameter& parameter, const Edited& edited)
      : whole_(parameter.Kind == ParameterKind::Integer),
        line_(MakeLine(parameter.Name, [this, edited] { edited(line_->text().trimmed().toStdString()); })),
        slider_(new QSlider(Qt::Horizontal)) {
    slider_->setObjectName(ToQt(parameter.Name + " slider"));
    QBoxLayout* box = LayOut(
        this, parameter.Kind == ParameterKind::List ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    line_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->addWidget(line_, 2);
    box->addWidget(slider_, 3);
    slider_->hide();
    connect(slider_, &QSlider::valueChanged, this, [this, edited](int position) {
      line_->setText(
          Write(std::lerp(span_.Min, span_.Max, static_cast<Float64>(position) / slider_->maximum())));
      edited(line_->text().toStdString());
    });
  }

  void Show(const EditorState& state) override {
    if (slider_->isSliderDown()) return;
    ShowText(line_, Abbreviate(ToQt(state.Value), state.IsDefault));
    bool isOne = false;
    const Float64 value = ToQt(state.Value).toDouble(&isOne);
    span_ = ChooseSpan(state, value);
    const bool slides = span_.Length() > 0 && std::isfinite(span_.Length());
    slider_->setVisible(slides);
    if (!slides) return;
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, whole_ ? static_cast<int>(std::clamp(span_.Length(), 1.0, 1e6)) : 200);
    slider_->setEnabled(!ToQt(state.Value).contains(','));
    if (state.Value.empty()) slider_->setValue(state.RestsAtEnd ? slider_->maximum() : 0);
    if (isOne && std::isfinite(value))
      slider_->setValue(
          qRound(std::clamp((value - span_.Min) / span_.Length(), 0.0, 1.0) * slider_->maximum()));
  }

private:
  /// Without limits that suit it, a slider reaches a few times the value, until the value leaves that.
  Range ChooseSpan(const EditorState& state, Float64 value) {
    const Float64 size = std::abs(value);
    if (state.IsSpanOfData || (state.Span.IsNonEmpty() && state.Span.Length() <= 400)) return state.Span;
    if (size > reach_ || (size > 0 && size < reach_ / 1000) || (value < 0 && span_.Min >= 0)) {
      const Float64 power = std::pow(10, std::ceil(std::log10(2 * size)));
      reach_ = power >= 4 * size ? power / 2 : power;
      const Range around(value < 0 ? -reach_ : 0, reach_);
      return state.Span.IsNonEmpty() ? state.Span.Intersection(around) : around;
    }
    return reach_ > 0 ? span_ : Range();
  }

  /// With no more digits than the slider can tell apart, unless that would leave its span.
  QString Write(Float64 value) const {
    if (whole_) return QString::number(value, 'f', 0);
    const QString rounded = ToQt(WriteRounded(value, span_.Length()));
    return span_.Contains(rounded.toDouble()) ? rounded : QString::number(value, 'g', 17);
  }

  bool whole_;
  QLineEdit* line_;
  QSlider* slider_;
  Range span_;
  Float64 reach_ = 0;
};

class VectorEditor : public Editor {
public:
  VectorEditor(const Parameter& parameter, const Edited& edited) {
    LayOut(this);
    for (std::size_t axis = 0; axis < lines_.size(); ++axis) {
      lines_[axis] = MakeLine(parameter.Name + ' ' + "xyz"[axis], [this, edited, axis] {
        parts_[axis] = lines_[axis]->text().trimmed();
        const QString joined = parts_[0] + ',' + parts_[1] + ',' + parts_[2];
        edited(parts_[axis].isEmpty() ? "" : joined.toStdString());
      });
      lines_[axis]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      lines_[axis]->setPlaceholderText(QChar::fromLatin1("xyz"[axis]));
      layout()->addWidget(lines_[axis]);
    }
  }
  void Show(const EditorState& state) override {
    for (std::size_t axis = 0; axis < lines_.size(); ++axis) {
      parts_[axis] = ToQt(state.Value).split(',').value(static_cast<int>(axis));
      ShowText(lines_[axis], Abbreviate(parts_[axis], state.IsDefault));
    }
  }

private:
  std::array<QLineEdit*, 3> lines_{};
  /// With all their digits.
  std::array<QString, 3> parts_;
};

class FlagEditor : public Editor {
public:
  FlagEditor(const Parameter& parameter, const Edited& edited) : parameter_(parameter), box_(new QCheckBox) {
    box_->setObjectName(ToQt(parameter.Name));
    LayOut(this)->addWidget(box_);
    connect(box_, &QCheckBox::clicked, this, [edited](bool on) { edited(on ? "true" : "false"); });
  }
  void Show(const EditorState& state) override {
    try {
      box_->setChecked(plugin::ParseFlag(parameter_, state.Value));
    } catch (const cont::ErrorUsage&) {
      box_->setChecked(false);  // the engine says what is wrong with it
    }
  }

private:
  Parameter parameter_;
  QCheckBox* box_;
};

class ChoiceEditor : public Editor {
public:
  ChoiceEditor(const Parameter& parameter, const Edited& edited) : box_(new QComboBox) {
    box_->setObjectName(ToQt(parameter.Name));
    box_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    LayOut(this)->addWidget(box_);
    connect(box_, qOverload<int>(&QComboBox::activated), this,
            [this, edited](int index) { edited(std::string(choices_.at(static_cast<std::size_t>(index)))); });
  }
  void Show(const EditorState& state) override {
    std::vector<std::string> choices = state.Choices;
    if (!state.Value.empty() && std::ranges::count(choices, state.Value) == 0) choices.push_back(state.Value);
    if (choices_ != choices) {
      choices_ = choices;
      box_->clear();
      for (const std::string& choice : choices_) box_->addItem(choice.empty() ? "(not set)" : ToQt(choice));
    }
    const auto found = std::ranges::find(choices_, state.Value);
    const int index = found == choices_.end() ? -1 : static_cast<int>(found - choices_.begin());
    if (index != box_->currentIndex()) box_->setCurrentIndex(index);
  }

private:
  QComboBox* box_;
  /// Kept as bytes, since a field's name need not be UTF-8.
  std::vector<std::string> choices_;
};

Editor* MakeEditor(const Parameter& parameter, const Editor::Edited& edited) {
  switch (parameter.Kind) {
    case ParameterKind::Number:
    case ParameterKind::Integer:
    case ParameterKind::List:
      return new NumberEditor(parameter, edited);
    case ParameterKind::Vector:
      return new VectorEditor(parameter, edited);
    case ParameterKind::Flag:
      return new FlagEditor(parameter, edited);
    case ParameterKind::Choice:
    case ParameterKind::Field:
      return new ChoiceEditor(parameter, edited);
    default:
      return new TextEditor(parameter, edited);
  }
}

}  // namespace

void Editor::MarkFromData(bool isFromData) {
  if (font().italic() == isFromData) return;
  // What these leave unset is inherited.
  QFont letters;
  QPalette colors;
  if (isFromData) {
    letters.setItalic(true);
    colors.setColor(QPalette::Text, QColor(0x7d8390));
  }
  setFont(letters);
  for (QLineEdit* line : findChildren<QLineEdit*>()) line->setPalette(colors);
}

QFormLayout* MakeRows(QWidget* panel) {
  auto* rows = new QFormLayout(panel);
  rows->setContentsMargins(0, 0, 0, 0);
  rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  return rows;
}

Editor* AddEditor(QFormLayout& rows, const Parameter& parameter, const Editor::Edited& edited) {
  Editor* editor = MakeEditor(parameter, edited);
  QLabel* label = MakePlainLabel(parameter.Name);
  label->setToolTip(PlainToolTip(parameter.Help));
  editor->setToolTip(label->toolTip());
  rows.addRow(label, editor);
  return editor;
}

}  // namespace vizlet::gui
