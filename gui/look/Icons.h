#pragma once

#include <QIcon>

namespace vizlet::gui {

/// In the order of `icons.svg`.
enum class Symbol {
  Open,
  Save,
  Undo,
  Redo,
  Add,
  Remove,
  Frame,
  Cube,
  Camera,
  Pick,
  PickCell,
  Shown,
  Hidden,
  Failed,
  Waiting,
  Play,
  Pause,
  Previous,
  Next,
  More,
  Split,
  PickFace,
  Box,
};

/// A line drawing in the theme's colours, sharp at any scale.
QIcon MakeIcon(Symbol symbol);

}  // namespace vizlet::gui
