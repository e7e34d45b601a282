#pragma once

#include "gui/form/Editor.h"

class QLineEdit;
class QListWidget;

namespace vizlet::gui {

/// Ticks for the fields or the blocks of a file that are to be read. Its choices are their names, and its
/// value is the list that `--fields` or `--blocks` takes, which is empty for all.
class Checklist : public Editor {
public:
  /// `option` is `plugin::FieldsOption` or `plugin::BlocksOption`.
  Checklist(const std::string& option, Edited edited);

  void Show(const EditorState& state) override;

private:
  void HideOthers();
  void TickShown(bool isTicked);
  void Commit();

  bool hasFields_;
  Edited edited_;
  QLineEdit* search_;
  QListWidget* list_;
  EditorState state_;
};

}  // namespace vizlet::gui
