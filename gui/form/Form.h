#pragma once

#include <QWidget>

#include "gui/document/Session.h"
#include "gui/form/Editor.h"

class QFormLayout;
class QLabel;

namespace vizlet::gui {

/// The editors of one node's parameters, made from their declarations alone.
class Form : public QWidget {
public:
  /// What has rows: the parameters that are in use, then as text any values that none of them takes, as when
  /// a plugin is missing or has changed. A form is good for as long as their names and kinds stay the same.
  static std::vector<plugin::Parameter> ListRows(const Session& session, const Node& node);

  Form(Session& session, const Node& node);

  /// Shows the node's values, with fields and the spans of sliders from its input.
  void Show();

private:
  struct Row {
    plugin::Parameter Declared;
    /// The shape that it is a part of, or itself.
    plugin::Parameter Whole;
    Editor* Widget;
  };

  void AddRow(const plugin::Parameter& parameter, const plugin::Parameter& whole,
              const Editor::Edited& edited);
  void AddChecklist(const std::string& option);
  void AddNodeButton(Editor& editor, const std::string& parameter);
  /// A line that explains the parameter which was last entered.
  void AddHelp();
  void AddPlaneTools(const plugin::Parameter& plane);
  EditorState FindState(const Row& row, const Node& node, const plugin::Settings& values) const;

  Session& session_;
  NodeId node_;
  QFormLayout* layout_;
  /// Says what italics mean, while there are any.
  QLabel* fromData_ = nullptr;
  std::vector<Row> rows_;
  /// A file's, by the option that each sets.
  std::map<std::string, Editor*> checklists_;
};

}  // namespace vizlet::gui
