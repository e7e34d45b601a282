#pragma once

#include <optional>
#include <vector>

#include <QWidget>

#include <vizlet/core/Range.h>

namespace vizlet::gui {

/// What the colours mean.
struct Legend {
  QString Title;
  /// One value for a constant field, and empty for one without a finite value.
  Range Values;
};

/// A value on a legend's bar, and how it is written.
struct Tick {
  Float64 Value;
  QString Text;
};

/// The ends of a range and round numbers between them, rising, with digits enough to tell them apart.
std::vector<Tick> ChooseTicks(const Range& range);

/// The legend and any caption, painted over the picture. Qt draws them, so a name is never read as a formula.
class Overlay : public QWidget {
public:
  explicit Overlay(QWidget* view);

  const std::optional<Legend>& GetLegend() const { return legend_; }
  void SetLegend(std::optional<Legend> legend);
  /// Text for the middle of the view, which says why nothing is drawn.
  const QString& GetCaption() const { return caption_; }
  void SetCaption(const QString& caption);

  void Paint(QPainter& painter) const;

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  void PaintLegend(QPainter& painter, const Legend& legend) const;

  std::optional<Legend> legend_;
  QString caption_;
};

}  // namespace vizlet::gui
