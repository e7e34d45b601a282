#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QWidget>

#include <vizlet/plugin/Parameter.h>

namespace vizlet::gui {

/// What an editor shows.
struct EditorState {
  /// As it would be typed.
  std::string Value;
  /// What a slider spans; without finite ends there is no slider.
  Range Span = {};
  /// What a choice or field parameter may be.
  std::vector<std::string> Choices = {};
};

/// The widgets that set one parameter. The one that holds its value has the parameter's name as its object
/// name.
class Editor : public QWidget {
public:
  /// Given the value as it would be typed, which is empty for the default.
  using Edited = std::function<void(const std::string& value)>;

  /// Does not call `Edited`, or disturb what the user is typing or dragging.
  virtual void Show(const EditorState& state) = 0;
};

/// An editor for any parameter but a shape, whose parts have one each.
Editor* MakeEditor(const plugin::Parameter& parameter, const Editor::Edited& edited);

}  // namespace vizlet::gui
