#pragma once

#include <QWidget>

#include "gui/engine/Engine.h"
#include "gui/form/Editor.h"

namespace vizlet::gui {

/// The editors for one filter's parameters, made from their declarations alone.
class Form : public QWidget {
public:
  /// `edited` gets all the values that the user has given, after each change.
  Form(const FilterDescription& filter, std::function<void(const plugin::Settings&)> edited);

  /// Shows the `given` values, and for the others those that the last run `used`. Fields and the spans of
  /// sliders come from `input`, which may be null.
  void Show(const plugin::Settings& given, const plugin::Settings& used, const DataDescription* input);

private:
  struct Row {
    plugin::Parameter Declared;
    /// The shape that it is a part of, or its own kind.
    plugin::ParameterKind Whole;
    Editor* Widget;
  };

  void Edit(const plugin::Parameter& parameter, const std::string& value);

  std::function<void(const plugin::Settings&)> edited_;
  std::vector<Row> rows_;
  plugin::Settings given_;
};

}  // namespace vizlet::gui
