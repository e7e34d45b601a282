#include "gui/view/Overlay.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "gui/view/ColorMap.h"

namespace vizlet::gui {
namespace {

QColor ColorAt(Float64 position) {
  const Vec3f_64 color = MapColor(position) * 255.0;
  return {qRound(color[0]), qRound(color[1]), qRound(color[2])};
}

Float64 PositionIn(const Range& range, Float64 value) {
  return range.Length() > 0 ? (value / 2 - range.Min / 2) / (range.Max / 2 - range.Min / 2) : 0.5;
}

}  // namespace

std::vector<Tick> ChooseTicks(const Range& range) {
  if (!range.IsNonEmpty()) return {};
  if (range.Length() == 0) return {{range.Min, QString::number(range.Min, 'g', 6)}};
  const Float64 largest = std::max(-range.Min, range.Max);
  const int digits =
      static_cast<int>(std::clamp(3 + std::ceil(std::log10(largest / range.Length())), 4.0, 17.0));
  const auto tick = [&](Float64 value) {
    const bool isShortWhole = std::abs(value) >= 1000 && largest < 1e6 && digits <= 4;
    return Tick{value,
                isShortWhole ? QString::number(value, 'f', 0) : QString::number(value + 0.0, 'g', digits)};
  };
  const Float64 power = std::pow(10, std::floor(std::log10(range.Length() / 4)));
  const Float64 fits = range.Length() / 4 / power;
  const Float64 step = power * (fits >= 5 ? 5 : fits >= 2 ? 2 : 1);
  std::vector<Tick> ticks{tick(range.Min)};
  for (int i = 0; i <= 10; ++i) {
    const Float64 value = (std::ceil(range.Min / step) + i) * step;
    if (const Float64 at = PositionIn(range, value); at > 0.06 && at < 0.94) ticks.push_back(tick(value));
  }
  ticks.push_back(tick(range.Max));
  return ticks;
}

Overlay::Overlay(QWidget* view) : QWidget(view) { setAttribute(Qt::WA_TransparentForMouseEvents); }

void Overlay::SetLegend(std::optional<Legend> legend) {
  legend_ = std::move(legend);
  update();
}

void Overlay::SetCaption(const QString& caption) {
  caption_ = caption;
  update();
}

void Overlay::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  Paint(painter);
}

void Overlay::Paint(QPainter& painter) const {
  QFont letters = font();
  letters.setPixelSize(17);
  painter.setFont(letters);
  painter.setPen(QColor(226, 229, 235));
  painter.drawText(rect().adjusted(40, 0, -40, 0), int{Qt::AlignCenter} | int{Qt::TextWordWrap}, caption_);
  letters.setPixelSize(13);
  painter.setFont(letters);
  if (legend_) PaintLegend(painter, *legend_);
}

void Overlay::PaintLegend(QPainter& painter, const Legend& legend) const {
  constexpr int margin = 18;
  constexpr int barWidth = 16;
  const QFontMetrics metrics = painter.fontMetrics();
  const int line = metrics.height();
  const bool spans = legend.Values.Length() > 0;
  std::vector<Tick> ticks = ChooseTicks(legend.Values);
  if (ticks.empty()) ticks.push_back({0, "no finite value"});
  const int barHeight = spans ? std::clamp(height() / 2, 6 * line, 320) : barWidth;
  const QRect bar(width() - margin - barWidth, height() - 2 * margin - barHeight, barWidth, barHeight);

  QLinearGradient colors(0, bar.bottom() + 1, 0, bar.top());
  for (int i = 0; i <= 32; ++i) colors.setColorAt(i / 32.0, ColorAt(spans ? i / 32.0 : 0.5));
  if (legend.Values.IsNonEmpty()) painter.fillRect(bar, colors);

  // A dark rim keeps the text readable where the picture lies behind it.
  const auto write = [&](const QString& text, const QRect& place, int flags) {
    painter.setPen(QColor(24, 26, 32, 170));
    for (const QPoint shift : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
      painter.drawText(place.translated(shift), int{Qt::AlignRight} | flags, text);
    painter.setPen(QColor(226, 229, 235));
    painter.drawText(place, int{Qt::AlignRight} | flags, text);
  };
  for (const Tick& tick : ticks) {
    const int y = bar.bottom() - qRound(PositionIn(legend.Values, tick.Value) * (bar.height() - 1));
    write(tick.Text, {0, y - line, bar.left() - 8, 2 * line}, Qt::AlignVCenter);
    if (spans) painter.drawLine(bar.left() - 4, y, bar.left() - 1, y);
  }
  QFont bold = painter.font();
  bold.setBold(true);
  painter.setFont(bold);
  constexpr int titleWidth = 130;
  write(painter.fontMetrics().elidedText(legend.Title, Qt::ElideMiddle, 3 * titleWidth),
        {bar.right() + 1 - titleWidth, 0, titleWidth, bar.top() - line},
        int{Qt::AlignBottom} | int{Qt::TextWordWrap} | int{Qt::TextDontClip});
}

}  // namespace vizlet::gui
