#pragma once

#include <string>
#include <vector>

#include "gui/document/Recovery.h"
#include "gui/document/Session.h"

class QMainWindow;

namespace vizlet::gui {

class View;

/// Opens and saves the document, and sees that no work is lost unasked.
class Files {
public:
  Files(Session& session, View& view, QMainWindow& window);

  /// A pipeline takes the document's place. Any other file joins it.
  void Open(const std::string& path);
  /// Opens each, but numbered files as one series.
  void OpenAll(const std::vector<std::string>& paths);
  void ChooseAndOpen();
  /// Empties the document.
  void New();

  /// Each tells whether the document is saved now.
  bool Save();
  bool SaveAs();
  /// Offers to save any changes, and tells whether the document may go.
  bool MayDiscard();

  /// Offers the unsaved work of a window that was killed, if there is any.
  void OfferRecovery();

  /// The document's file, or else its first node.
  std::string GetTitle() const;
  /// Where dialogs start: beside the document or its first data file. It ends in a slash, or is empty.
  QString GetFolder() const;

private:
  bool SaveTo(const std::string& path);

  Session& session_;
  View& view_;
  QMainWindow& window_;
  Recovery recovery_;
};

/// Puts a file first among the recent ones.
void RememberFile(const std::string& path);

/// What a document read from this file is saved as: the same, or nothing yet for a sample.
std::string GetSavePath(const Session& session, const std::string& path);

}  // namespace vizlet::gui
