#include "gui/panels/Plot.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <QMouseEvent>
#include <QPainter>

#include "gui/look/Text.h"
#include "gui/look/Theme.h"

namespace vizlet::gui {
namespace {

bool HoldsCounts(const Plot::Series& series) {
  return std::ranges::all_of(series.Values,
                             [](Float64 value) { return value >= 0 && value == std::floor(value); });
}

}  // namespace

bool HasEvenSteps(const std::vector<Float64>& values) {
  if (values.size() < 2) return true;
  const Float64 step = (values.back() - values.front()) / static_cast<Float64>(values.size() - 1);
  const auto isOff = [&](Float64 a, Float64 b) { return !(std::abs(b - a - step) <= 1e-3 * std::abs(step)); };
  return std::ranges::adjacent_find(values, isOff) == values.end();
}

Plot::Plot() {
  setObjectName("plot");
  setMouseTracking(true);
  setMinimumSize(200, 110);
}

QColor Plot::GetColor(int index) {
  constexpr std::array<QRgb, 7> colors{0x3d86e0, 0xe8872b, 0x35a86b, 0xd8507a, 0x9470d8, 0x2aa9b8, 0xa8962c};
  return colors.at(static_cast<std::size_t>(index) % colors.size());
}

void Plot::Show(Series across, std::vector<Series> series, bool isLogarithmic, const QString& hint) {
  across_ = std::move(across);
  series_ = std::move(series);
  hint_ = hint;
  hovered_.reset();
  x_ = y_ = {};
  for (const Float64 x : across_.Values) {
    if (std::isfinite(x)) x_.Values.Include(x);
  }
  for (const Series& one : series_) {
    for (const Float64 y : one.Values) {
      if (std::isfinite(y) && (y > 0 || !isLogarithmic)) y_.Values.Include(y);
    }
  }
  const std::vector<Float64>& xs = across_.Values;
  marks_ = xs.size() > 1 && std::ranges::is_sorted(xs) ? Marks::Lines : Marks::Dots;
  if (marks_ == Marks::Lines && xs.size() <= 1024 && HasEvenSteps(xs) && series_.size() == 1 &&
      HoldsCounts(series_[0])) {
    marks_ = Marks::Bars;
    const Float64 half = (xs[1] - xs[0]) / 2;
    x_.Values = {xs.front() - half, xs.back() + half};
    y_.Values.Include(isLogarithmic ? 0.5 : 0);
  }
  y_.IsLogarithmic = isLogarithmic;
  if (y_.Values.Length() > 0)
    y_.Values = {marks_ == Marks::Bars ? y_.Values.Min : y_.ValueAt(-0.04), y_.ValueAt(1.04)};
  update();
}

QPointF Plot::Place(Float64 x, Float64 y) const {
  return {area_.left() + x_.PositionOf(x) * area_.width(),
          area_.bottom() - y_.PositionOf(y) * area_.height()};
}

void Plot::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().color(QPalette::Base));
  if (!y_.Values.IsNonEmpty() || !x_.Values.IsNonEmpty()) {
    painter.setPen(GetFaintColor());
    return painter.drawText(rect(), Qt::AlignCenter, series_.empty() ? hint_ : "There is no value to draw.");
  }
  PaintAxes(painter);
  PaintTitles(painter);
  painter.setRenderHint(QPainter::Antialiasing, marks_ == Marks::Lines);
  for (const Series& series : series_) PaintSeries(painter, series);
}

void Plot::PaintAxes(QPainter& painter) {
  const int line = fontMetrics().height();
  const std::vector<Tick> heights = ChooseRoundTicks(y_, std::max(2, height() / (5 * line)));
  int widest = 0;
  for (const Tick& tick : heights) widest = std::max(widest, fontMetrics().horizontalAdvance(tick.Text));
  area_ = QRectF(rect()).adjusted(widest + 16, line + 12, -24, -2 * line - 10);
  QColor grid = GetFaintColor();
  grid.setAlpha(50);
  const auto rule = [&](const QLineF& across, const QString& text, const QPointF& anchor, int flags) {
    painter.setPen(grid);
    painter.drawLine(across);
    painter.setPen(GetFaintColor());
    painter.drawText(QRectF(anchor, QSizeF(0, 0)), flags | int{Qt::TextDontClip}, text);
  };
  for (const Tick& tick : heights) {
    const qreal y = Place(0, tick.Value).y();
    rule({area_.left(), y, area_.right(), y}, tick.Text, {area_.left() - 6, y},
         int{Qt::AlignRight} | int{Qt::AlignVCenter});
  }
  for (const Tick& tick :
       ChooseRoundTicks(x_, std::max(2, width() / (line * (6 + CountDigits(x_.Values)))))) {
    const qreal x = Place(tick.Value, 1).x();
    rule({x, area_.top(), x, area_.bottom()}, tick.Text, {x, area_.bottom() + 3},
         int{Qt::AlignHCenter} | int{Qt::AlignTop});
  }
  painter.drawLine(area_.bottomLeft(), area_.bottomRight());
}

void Plot::PaintTitles(QPainter& painter) const {
  const auto titleOf = [&](const Series& series) {
    return hovered_ ? series.Name + " = " + QString::number(series.Values[*hovered_], 'g', 7) : series.Name;
  };
  painter.setPen(palette().color(QPalette::Text));
  painter.drawText(QRectF(area_.left(), 0, area_.width(), height() - 4),
                   int{Qt::AlignHCenter} | int{Qt::AlignBottom}, titleOf(across_));
  QPointF at(area_.left(), fontMetrics().ascent() + 5);
  for (const Series& series : series_) {
    painter.fillRect(QRectF(at.x(), at.y() - 9, 9, 9), series.Color);
    painter.drawText(at + QPointF(14, 0), titleOf(series));
    at.rx() += fontMetrics().horizontalAdvance(titleOf(series)) + 32;
  }
  if (!hovered_) return;
  const qreal x = Place(across_.Values[*hovered_], 1).x();
  painter.setPen(GetFaintColor());
  painter.drawLine(QLineF(x, area_.top(), x, area_.bottom()));
}

void Plot::PaintSeries(QPainter& painter, const Series& series) const {
  const std::size_t count = series.Values.size();
  const qreal step = area_.width() / static_cast<qreal>(count);
  // A wide line of many segments would take Qt seconds.
  painter.setPen(QPen(series.Color, count > 1000 ? 0 : 1.8, Qt::SolidLine, Qt::RoundCap));
  std::optional<QPointF> last;
  for (std::size_t row = 0; row < count; ++row) {
    const QPointF point = Place(across_.Values[row], series.Values[row]);
    if (!std::isfinite(point.x() + point.y())) {
      last.reset();
    } else if (marks_ == Marks::Bars) {
      const qreal half = step > 4 ? step / 2 - 0.5 : step / 2;
      painter.fillRect(
          QRectF(QPointF(point.x() - half, point.y()), QPointF(point.x() + half, area_.bottom())),
          series.Color);
    } else if (marks_ == Marks::Lines && last) {
      painter.drawLine(*std::exchange(last, point), point);
    } else {
      const qreal half = count > 1000 || marks_ == Marks::Lines ? 1 : 2;
      painter.fillRect(QRectF(point - QPointF(half, half), point + QPointF(half, half)), series.Color);
      last = point;
    }
  }
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
  const std::vector<Float64>& xs = across_.Values;
  if (marks_ == Marks::Dots || area_.isEmpty()) return;
  const Float64 x = x_.ValueAt((event->pos().x() - area_.left()) / area_.width());
  const auto nearest = std::ranges::min_element(xs, {}, [&](Float64 value) { return std::abs(value - x); });
  hovered_ = static_cast<std::size_t>(nearest - xs.begin());
  update();
}

void Plot::leaveEvent(QEvent*) {
  hovered_.reset();
  update();
}

}  // namespace vizlet::gui
