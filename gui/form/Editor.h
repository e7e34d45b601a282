#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QWidget>

#include <vizlet/plugin/Parameter.h>

class QFormLayout;

namespace vizlet::gui {

/// What an editor shows.
struct EditorState {
  /// As it would be typed.
  std::string Value;
  /// What a slider spans.
  Range Span = {};
  /// What a choice or field parameter may be, or the names that a text may hold.
  std::vector<std::string> Choices = {};
  /// Otherwise the span is only limits, and one that is endless or far wider than the value is narrowed.
  bool IsSpanOfData = false;
  /// Whether the user has not given it, so that its last digits need not be shown.
  bool IsDefault = false;
  /// Where the slider rests while there is no value: at its far end, as for an upper limit, or at its start.
  bool RestsAtEnd = false;
  /// Whether the value was chosen from the data, so that it is not saved and may differ for another file.
  bool IsFromData = false;
};

/// The widgets that set one parameter. The one that holds its value has the parameter's name as its object
/// name.
class Editor : public QWidget {
public:
  /// Given the value as it would be typed, which is empty for the default. That of a file may be called
  /// after its editor is gone.
  using Edited = std::function<void(const std::string& value)>;

  /// Does not call `Edited`, or disturb what the user is typing or dragging.
  virtual void Show(const EditorState& state) = 0;
  /// Writes the value in faint italics, which tell it from one that was typed.
  void MarkFromData(bool isFromData);
};

/// Gives `panel` a layout for labelled rows.
QFormLayout* MakeRows(QWidget* panel);

/// Adds a row for any parameter but a shape, whose parts have one each.
Editor* AddEditor(QFormLayout& rows, const plugin::Parameter& parameter, const Editor::Edited& edited);

}  // namespace vizlet::gui
