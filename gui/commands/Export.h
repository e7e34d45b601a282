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

/// Saves the view at a chosen size.
void ExportPicture(Session& session, View& view, QMainWindow& window, const QString& folder);
/// The same for each time step, as NAME-0000.png and so on.
void ExportFrames(Session& session, View& view, QMainWindow& window, const QString& folder);

}  // namespace vizlet::gui
