#pragma once

#include <QPainter>

#include "gui/view/Legend.h"

namespace vizlet::gui {

/// Writes over a picture so that it stays readable where data lies behind it.
struct Writer {
  QPainter& Painter;
  /// The background's colour.
  QColor Paper;

  QColor GetInk() const;
  /// With a rim of the paper's colour. It leaves the painter's pen with the ink.
  void Write(const QString& text, const QRectF& place, int flags) const;
  void WriteAround(const QString& text, const QPointF& middle) const;
  /// Dims the picture in and just round these places.
  void PaintPlates(const std::vector<QRectF>& places) const;
};

/// A legend, laid out in the painter's font: upright in a corner, and lying at the top or the bottom.
class LegendPainter {
public:
  /// It is no longer than `room` allows, unless that is tiny.
  LegendPainter(const Writer& writer, const Legend& legend, const QSizeF& room);

  QSizeF GetSize() const { return body_.united(title_).size(); }
  void Paint(const QPointF& topLeft) const;

private:
  struct Entry {
    QString Text;
    QRectF Place;
    /// A tick's line, or a category's patch.
    QLineF Line = {};
    QRectF Patch = {};
    QColor Color = {};
  };

  void LayOutBar(const QSizeF& room);
  void LayOutCategories(const QSizeF& room);
  void LayOutTitle(const QSizeF& room);
  void PaintBar() const;

  const Writer& writer_;
  const Legend& legend_;
  bool isLying_;
  bool isLeft_;
  QFontMetricsF metrics_;
  QRectF bar_;
  std::vector<Entry> entries_;
  /// The bar and the entries.
  QRectF body_;
  QString heading_;
  QRectF title_;
  int titleFlags_ = 0;
};

}  // namespace vizlet::gui
