#pragma once

#include "gui/document/Session.h"

class QMainWindow;
class QWidget;

namespace vizlet::gui {

class Docks;
class Files;
class View;

/// What the commands act on.
struct Targets {
  Session& Work;
  QMainWindow& Window;
  View& Picture;
  Files& Filing;
  Docks& Panels;
  QWidget& TimeBar;
};

/// Gives the window its menus, shortcuts and tool bar, and the view its handles and picking.
void AddMenus(const Targets& targets);

}  // namespace vizlet::gui
