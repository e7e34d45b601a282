#pragma once

#include <functional>

#include <QByteArray>
#include <QStringList>

#include "gui/look/Theme.h"

namespace vizlet::gui {

/// What the window remembers from one run to the next.
struct Preferences {
  /// The version that is written, and the newest that is read.
  static constexpr int Version = 1;

  Theme Colors = Theme::System;
  /// Absolute, the newest first.
  QStringList RecentFiles;
  /// As `QMainWindow` saves them; empty for the first layout.
  QByteArray Geometry;
  QByteArray Layout;
  bool UsesGpu = false;

  /// `vizlet/window.ini` in the user's folder of settings.
  static QString GetPath();
  /// The defaults if the file is missing, damaged or of a newer version.
  static Preferences Read();
  /// Applies `change` to what is on disk now, since another window may have written meanwhile. A file of a
  /// newer version is left as it is.
  static void Change(const std::function<void(Preferences&)>& change);
};

}  // namespace vizlet::gui
