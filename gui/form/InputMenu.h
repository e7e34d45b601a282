#pragma once

#include "gui/document/Session.h"

class QMenu;

namespace vizlet::gui {

/// Makes `menu` offer every other node as a node's input `parameter`, or with an empty name as its main
/// input. The present one is ticked, and those that would make a circle are disabled.
void FillInputMenu(QMenu& menu, Session& session, NodeId node, const std::string& parameter);

}  // namespace vizlet::gui
