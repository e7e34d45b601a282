#pragma once

#include <optional>
#include <vector>

#include <QColor>
#include <QRectF>

#include "engine/Questions.h"
#include "gui/look/Ticks.h"

class QPainter;

namespace vizlet::gui {

/// A chart with its numbers and every choice made, ready to be painted.
struct Plot {
  enum class Marks { Line, Dashes, Dots, Bars };

  struct Axis {
    QString Title;
    bool IsLogarithmic = false;
    /// An end that is unset follows the data.
    std::optional<Float64> Min = {};
    std::optional<Float64> Max = {};
  };

  struct Curve {
    QString Name;
    /// Of one length. NaN leaves a gap, as does what a logarithmic axis cannot show.
    engine::ChartColumn X;
    engine::ChartColumn Y;
    /// For bins, which start at `X`, where each ends; otherwise without values.
    engine::ChartColumn Ends = {};
    Marks Look = Marks::Line;
    QColor Color = {};
    bool IsRight = false;
  };

  QString Title;
  Axis X;
  Axis Left;
  Axis Right;
  std::vector<Curve> Curves;
};

/// Where a painted plot has its numbers.
struct PlotFrame {
  /// Between the axes; empty if there was nothing to draw.
  QRectF Area;
  Scale X;
  Scale Left;
  Scale Right;

  /// Not finite for a value that cannot be shown.
  QPointF Place(Float64 x, Float64 y, bool isRight) const;
};

/// Fills `size` with the plot, in the painter's font and in ink that reads on `background`. With `isQuick`,
/// a curve of very many points is one pixel wide, since a wider one would take Qt seconds.
PlotFrame PaintPlot(QPainter& painter, const Plot& plot, const QSizeF& size, const QColor& background,
                    bool isQuick = false);

/// How many finite values are not drawn because they are not above zero on a logarithmic axis.
Id CountNotPositive(const Plot& plot);

/// A colour for each index, which reads on light and dark.
QColor GetCurveColor(std::size_t index);

}  // namespace vizlet::gui
