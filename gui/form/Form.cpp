#include "gui/form/Form.h"

#include <algorithm>
#include <cmath>

#include <QFormLayout>
#include <QPushButton>

#include "gui/Text.h"

namespace vizlet::gui {

Form::Form(const FilterDescription& filter, std::function<void(const plugin::Settings&)> edited)
    : edited_(std::move(edited)) {
  auto* rows = new QFormLayout(this);
  rows->setContentsMargins(0, 0, 0, 0);
  rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  QLabel* summary = MakePlainLabel(filter.Summary);
  summary->setWordWrap(true);
  rows->addRow(summary);
  for (const plugin::Parameter& parameter : filter.Parameters) {
    if (!parameter.Parts.empty()) {
      QLabel* heading = MakePlainLabel(parameter.Name);
      heading->setStyleSheet("QLabel { font-weight: bold; margin-top: 6px }");
      heading->setIndent(0);
      heading->setToolTip(PlainToolTip(parameter.Help));
      rows->addRow(heading);
    }
    for (const plugin::Parameter& part : plugin::Flatten({parameter})) {
      Editor* editor = MakeEditor(part, [this, part](const std::string& value) { Edit(part, value); });
      QLabel* label = MakePlainLabel(part.Name);
      label->setToolTip(PlainToolTip(part.Help));
      editor->setToolTip(label->toolTip());
      rows->addRow(label, editor);
      rows_.push_back({part, parameter.Kind, editor});
    }
  }
  if (rows_.empty()) return;
  auto* reset = new QPushButton("Restore defaults");
  reset->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  rows->addRow(reset);
  connect(reset, &QPushButton::clicked, this, [this] {
    // A field stays, since it may have no default.
    for (const Row& row : rows_) {
      if (row.Whole != plugin::ParameterKind::Field) given_.erase(row.Declared.Name);
    }
    edited_(plugin::Settings(given_));
  });
}

void Form::Show(const plugin::Settings& given, const plugin::Settings& used, const DataDescription* input) {
  given_ = given;
  const auto valueOf = [&](const std::string& name, const std::string& fixedDefault) {
    if (given.contains(name)) return given.at(name);
    return fixedDefault.empty() && used.contains(name) ? used.at(name) : fixedDefault;
  };
  for (const auto& [parameter, whole, editor] : rows_) {
    EditorState state{valueOf(parameter.Name, parameter.Default), parameter.Limits, parameter.Choices};
    if (input != nullptr && parameter.Kind == plugin::ParameterKind::Field) {
      state.Choices = ListFittingFields(parameter, *input);
    } else if (input != nullptr && !parameter.RangeOf.empty()) {
      if (const FieldDescription* field = input->FindField(valueOf(parameter.RangeOf, {})))
        state.Span = field->GetRange();
    } else if (input != nullptr && whole == plugin::ParameterKind::Sphere) {
      state.Span = {0, std::hypot(input->Box.X.Length(), input->Box.Y.Length(), input->Box.Z.Length())};
    }
    editor->Show(state);
  }
}

void Form::Edit(const plugin::Parameter& parameter, const std::string& value) {
  given_[parameter.Name] = value;
  if (value.empty()) given_.erase(parameter.Name);
  // A level of the old field would mean nothing for the new one.
  for (const Row& row : rows_) {
    if (row.Declared.RangeOf == parameter.Name) given_.erase(row.Declared.Name);
  }
  edited_(plugin::Settings(given_));
}

}  // namespace vizlet::gui
