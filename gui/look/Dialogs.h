#pragma once

#include <concepts>
#include <functional>
#include <string>

#include <QDialog>

class QFormLayout;

namespace vizlet::gui {

/// Each gives an empty path if the user cancels. A filter reads "Pictures (*.png)".
std::string ChooseFileToOpen(QWidget* parent, const QString& title, const QStringList& filters,
                             const QString& start = {});
/// It starts with the filter that matches `suggestion`, and adds the chosen filter's extension to a name
/// that has none.
std::string ChooseFileToSave(QWidget* parent, const QString& title, const QStringList& filters,
                             const QString& suggestion);
std::string ChooseFolder(QWidget* parent, const QString& title);

/// Takes what is being typed in a window as if Enter were pressed. A shortcut leaves the focus where it is,
/// so a command would miss that text, or select another node which then gets it.
void FinishTyping(const QWidget& window);

/// Shows plain text in a box, and does not wait for it to be closed.
void ShowMessage(QWidget* parent, const QString& title, const QString& text);
/// Runs `work` and tells whether it succeeded. What it throws is shown.
bool ShowFailure(QWidget* parent, const QString& title, const std::function<void()>& work);

/// Asks in plain text whether to do something, to discard, or neither, and waits for the answer.
enum class Answer { Yes, Discard, Neither };
Answer AskYesOrDiscard(QWidget* parent, const QString& text, const QString& yes, const QString& neither);

/// Labelled rows above OK and Cancel.
class OptionsDialog : public QDialog {
public:
  OptionsDialog(QWidget* parent, const QString& title);

  /// The widget is named after its label.
  template <std::derived_from<QWidget> Widget>
  Widget& Add(const QString& label) {
    auto* widget = new Widget;
    AddRow(label, widget);
    return *widget;
  }
  /// Whether the user agreed, which without rows is not asked.
  bool Ask();

private:
  void AddRow(const QString& label, QWidget* widget);

  QFormLayout* rows_;
};

}  // namespace vizlet::gui
