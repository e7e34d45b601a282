#pragma once

#include "gui/document/Session.h"

class QMainWindow;

// Each asks the user for what it needs, starting in `folder`, and reports in the window.
namespace vizlet::gui {

class View;

/// Writes the selected node's result in any format, and tells what that could not keep.
void ExportData(Session& session, QMainWindow& window, const QString& folder);
/// Puts the `vizlet run` command for the selected node on the clipboard.
void CopyCommand(const Session& session, QMainWindow& window);
/// Puts a Python script that makes the selected node's result on the clipboard.
void CopyScript(const Session& session, QMainWindow& window);

/// True if there are no `faults`, or if the user wants the figure as it is once they are told them.
bool MaySaveStale(QWidget& parent, const QStringList& faults);

/// Puts the views on the clipboard.
void CopyPicture(const Session& session, View& view, QMainWindow& window);
/// Saves the views at a chosen size, once all has run.
void ExportPicture(Session& session, View& view, QMainWindow& window, const QString& folder);
/// Saves the views at each time step, as NAME-0000.png and so on.
void ExportFrames(Session& session, View& view, QMainWindow& window, const QString& folder);
/// Saves the views at each time step, as an .mp4 or .gif file.
void ExportMovie(Session& session, View& view, QMainWindow& window, const QString& folder);

}  // namespace vizlet::gui
