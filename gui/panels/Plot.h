#pragma once

#include <optional>
#include <vector>

#include <QWidget>

#include "gui/look/Ticks.h"

namespace vizlet::gui {

/// Columns of numbers drawn against one: as bars if they are counts at even steps, as lines if that one
/// rises, and otherwise as dots. NaN leaves a gap. The values under the mouse are written above.
class Plot : public QWidget {
public:
  struct Series {
    QString Name;
    std::vector<Float64> Values;
    QColor Color = {};
  };

  Plot();

  /// All have the length of `across`. `hint` is shown while there are no series.
  void Show(Series across, std::vector<Series> series, bool isLogarithmic, const QString& hint);

  /// A colour for each index, which reads on light and dark.
  static QColor GetColor(int index);

protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

private:
  enum class Marks { Bars, Lines, Dots };

  void PaintAxes(QPainter& painter);
  void PaintSeries(QPainter& painter, const Series& series) const;
  void PaintTitles(QPainter& painter) const;
  QPointF Place(Float64 x, Float64 y) const;

  Series across_;
  std::vector<Series> series_;
  QString hint_;
  Marks marks_ = Marks::Dots;
  Scale x_;
  Scale y_;
  /// Between the axes, as last painted.
  QRectF area_;
  std::optional<std::size_t> hovered_;
};

/// Whether the steps between values are all the same, but for rounding.
bool HasEvenSteps(const std::vector<Float64>& values);

}  // namespace vizlet::gui
