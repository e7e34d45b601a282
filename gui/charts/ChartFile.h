#pragma once

#include <string>

#include <QImage>

#include "gui/charts/Plot.h"

namespace vizlet::gui {

/// Writes a plot as PNG or SVG, or its numbers as CSV, by the path's extension, and whole or not at all. Text
/// and lines grow with a picture of more than 800 by 500 pixels. It needs neither a display nor OpenGL, and
/// any thread may call it. Throws `ErrorUsage` for another extension, and `ErrorFile`.
void SavePlot(const Plot& plot, const std::string& path, const QSize& size,
              const QColor& background = Qt::white);

}  // namespace vizlet::gui
