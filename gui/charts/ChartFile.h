#pragma once

#include <string>

#include <QImage>

#include "gui/charts/Plot.h"

namespace vizlet::gui {

/// A picture of a plot, whose text and lines are `scale` times as large as on a plain screen. It needs
/// neither a display nor OpenGL, and any thread may make it.
QImage DrawPlot(const Plot& plot, const QSize& size, Float64 scale = 1, const QColor& background = Qt::white);

/// Writes that picture as PNG or SVG, or the numbers as CSV, by the path's extension, and whole or not at
/// all. Throws `ErrorUsage` for another extension, and `ErrorFile`.
void SavePlot(const Plot& plot, const std::string& path, const QSize& size, Float64 scale = 1,
              const QColor& background = Qt::white);

}  // namespace vizlet::gui
