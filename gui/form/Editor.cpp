#include "gui/form/Editor.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFile>
#include <QFileDialog>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

#include <vizlet/plugin/Settings.h>

#include "gui/Text.h"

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
  QObject::connect(line, &QLineEdit::editingFinished, line, [line, commit] {
    if (!line->isModified()) return;
    line->setModified(false);
    commit();
  });
  return line;
}

void ShowText(QLineEdit* line, const QString& text) {
  if (line->isModified() || line->text() == text) return;
  line->setText(text);
  line->setCursorPosition(0);
}

class TextEditor : public Editor {
public:
  TextEditor(const Parameter& parameter, const Edited& edited)
      : line_(MakeLine(parameter.Name, [this, edited] { edited(line_->text().toStdString()); })) {
    LayOut(this)->addWidget(line_);
    if (parameter.Kind != ParameterKind::File && parameter.Kind != ParameterKind::Input) return;
    auto* browse = new QToolButton;
    browse->setText("Browse…");
    layout()->addWidget(browse);
    connect(browse, &QToolButton::clicked, this, [this, edited] {
      const QString path = QFileDialog::getOpenFileName(this, "Choose a file", line_->text());
      if (!path.isEmpty()) edited(QFile::encodeName(path).toStdString());
    });
  }
  void Show(const EditorState& state) override { ShowText(line_, ToQt(state.Value)); }

private:
  QLineEdit* line_;
};

/// A number, an integer or a list. The slider sets one value.
class NumberEditor : public Editor {
public:
  NumberEditor(const Parameter& parameter, const Edited& edited)
      : whole_(parameter.Kind == ParameterKind::Integer),
        line_(MakeLine(parameter.Name, [this, edited] { edited(line_->text().trimmed().toStdString()); })),
        slider_(new QSlider(Qt::Horizontal)) {
    slider_->setObjectName(ToQt(parameter.Name + " slider"));
    LayOut(this, QBoxLayout::TopToBottom)->addWidget(line_);
    layout()->addWidget(slider_);
    slider_->hide();
    connect(slider_, &QSlider::valueChanged, this, [this, edited](int position) {
      line_->setText(
          Write(std::lerp(span_.Min, span_.Max, static_cast<Float64>(position) / slider_->maximum())));
      edited(line_->text().toStdString());
    });
  }

  void Show(const EditorState& state) override {
    if (slider_->isSliderDown()) return;
    ShowText(line_, ToQt(state.Value));
    span_ = state.Span;
    const bool slides = span_.Length() > 0 && std::isfinite(span_.Length());
    slider_->setVisible(slides);
    if (!slides) return;
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, whole_ ? static_cast<int>(std::clamp(span_.Length(), 1.0, 1e6)) : 200);
    bool isOne = false;
    const Float64 value = ToQt(state.Value).toDouble(&isOne);
    slider_->setEnabled(!ToQt(state.Value).contains(','));
    if (isOne && std::isfinite(value))
      slider_->setValue(
          qRound(std::clamp((value - span_.Min) / span_.Length(), 0.0, 1.0) * slider_->maximum()));
  }

private:
  /// With no more digits than the slider can tell apart, unless that would leave its span.
  QString Write(Float64 value) const {
    if (whole_) return QString::number(value, 'f', 0);
    const Float64 unit = std::pow(10, std::floor(std::log10(span_.Length())) - 3);
    const QString rounded = QString::number(std::round(value / unit) * unit + 0.0, 'g', 15);
    return span_.Contains(rounded.toDouble()) ? rounded : QString::number(value, 'g', 17);
  }

  bool whole_;
  QLineEdit* line_;
  QSlider* slider_;
  Range span_;
};

class VectorEditor : public Editor {
public:
  VectorEditor(const Parameter& parameter, const Edited& edited) {
    LayOut(this);
    for (std::size_t axis = 0; axis < lines_.size(); ++axis) {
      lines_[axis] = MakeLine(parameter.Name + ' ' + "xyz"[axis], [this, edited] {
        const QString joined = lines_[0]->text() + ',' + lines_[1]->text() + ',' + lines_[2]->text();
        edited(joined == ",," ? "" : joined.toStdString());
      });
      lines_[axis]->setPlaceholderText(QChar::fromLatin1("xyz"[axis]));
      layout()->addWidget(lines_[axis]);
    }
  }
  void Show(const EditorState& state) override {
    int axis = 0;
    for (QLineEdit* line : lines_) {
      ShowText(line, ToQt(state.Value).section(',', axis, axis));
      ++axis;
    }
  }

private:
  std::array<QLineEdit*, 3> lines_{};
};

class FlagEditor : public Editor {
public:
  FlagEditor(const Parameter& parameter, const Edited& edited) : parameter_(parameter), box_(new QCheckBox) {
    box_->setObjectName(ToQt(parameter.Name));
    LayOut(this)->addWidget(box_);
    connect(box_, &QCheckBox::clicked, this, [edited](bool on) { edited(on ? "true" : "false"); });
  }
  void Show(const EditorState& state) override {
    box_->setChecked(!state.Value.empty() && plugin::ParseFlag(parameter_, state.Value));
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
    if (choices_ != state.Choices) {
      choices_ = state.Choices;
      box_->clear();
      for (const std::string& choice : choices_) box_->addItem(ToQt(choice));
    }
    const auto found = std::ranges::find(choices_, state.Value);
    box_->setCurrentIndex(found == choices_.end() ? -1 : static_cast<int>(found - choices_.begin()));
  }

private:
  QComboBox* box_;
  /// Kept as bytes, since a field's name need not be UTF-8.
  std::vector<std::string> choices_;
};

}  // namespace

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

}  // namespace vizlet::gui
