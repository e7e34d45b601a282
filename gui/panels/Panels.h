#pragma once

#include <functional>

#include "gui/document/Session.h"

class QWidget;

// Each panel follows the session by itself for as long as it lives. The widgets that a user works have names.
namespace vizlet::gui {

/// The tree of nodes, to select, rename and hide them. Its context menu holds the panel's `actions()`.
QWidget* MakePipelinePanel(Session& session);
/// Lets the user type a new name for the selected node there.
void StartRenaming(QWidget& pipelinePanel);
/// The form of the selected node.
QWidget* MakeParameterPanel(Session& session);
/// How the selected node is drawn and coloured.
QWidget* MakeDisplayPanel(Session& session);
/// The blocks of the selected node, each with a box that hides it.
QWidget* MakeBlockPanel(Session& session);
/// The size, bounds and fields of the selected node's result.
QWidget* MakeInformationPanel(Session& session);
/// The values at the picked point or cell, below the selection's bar, whose `actions()` it has.
QWidget* MakePickPanel(Session& session);
/// The condition and the size of the selection, with buttons. Its `actions()` are for a menu.
QWidget* MakeSelectionBar(Session& session);
/// The values of the selected node, of which only the rows in sight are fetched.
QWidget* MakeTablePanel(Session& session);
/// The document's charts, or the default chart of a node. Its `actions()` are for a menu.
QWidget* MakeChartPanel(Session& session);
/// The loaded plugins, and the watched source folders with their compilers' messages. Its `actions()` are
/// for a menu.
QWidget* MakePluginPanel(Session& session);

/// The time slider and its buttons, which is hidden while nothing changes with time. Its `actions()` are
/// for a menu.
QWidget* MakeTimeBar(Session& session);
/// Failures and notes, below the view; hidden while there are none.
QWidget* MakeMessageStrip(Session& session);
/// The size of the selected result, or the progress of the work with a button that cancels it.
QWidget* MakeStatusLine(Session& session);
/// What an empty window shows in place of the view. `open` gets a path, or nothing to ask for one.
QWidget* MakeWelcome(Session& session, const std::function<void(const std::string& path)>& open);

/// What a node's filter and its drawing want the user to know, each after the node's name.
std::vector<std::string> ListNotes(const Session& session, const Node& node);
/// "plugin.cpp:12".
std::string WritePlace(const engine::Diagnostic& diagnostic);

}  // namespace vizlet::gui
