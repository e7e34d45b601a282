#pragma once

#include <QWidget>

#include "gui/charts/Plot.h"

namespace vizlet::gui {

/// Shows a plot, and the values of the point that is nearest to the mouse.
class PlotView : public QWidget {
public:
  PlotView();

  /// `hint` is shown while there are no curves.
  void Show(Plot plot, const QString& hint);
  const Plot& GetPlot() const { return plot_; }
  /// As it was last painted.
  const PlotFrame& GetFrame() const { return frame_; }

protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

private:
  void PaintReading(QPainter& painter, const QPointF& mouse) const;

  Plot plot_;
  QString hint_;
  PlotFrame frame_;
  /// The plot as it was last painted, and on what, so that the mouse's moves cost little.
  QPixmap painted_;
  QColor background_;
  std::optional<QPointF> mouse_;
};

}  // namespace vizlet::gui
