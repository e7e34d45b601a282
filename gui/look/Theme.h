#pragma once

#include <QColor>

namespace vizlet::gui {

/// `System` is whatever the desktop gives Qt's programs.
enum class Theme { System, Light, Dark };

/// Restyles every widget, now and later.
void ApplyTheme(Theme theme);

/// Text colours that are readable in the present theme: for failures, and for what matters less.
QColor GetErrorColor();
QColor GetFaintColor();
bool IsThemeDark();

}  // namespace vizlet::gui
