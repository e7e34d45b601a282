#include "gui/view/Annotations.h"

#include <algorithm>
#include <array>

#include <QPainter>

#include <vizlet/core/VectorAnalysis.h>

#include "gui/view/Framing.h"

namespace vizlet::gui {
namespace {

constexpr int ViewMargin = 18;

/// Writes with a rim of the background's colour, which keeps text readable where the picture lies behind it.
struct Writer {
  QPainter& Painter;
  bool IsOnWhite;

  QColor GetInk() const { return IsOnWhite ? QColor(28, 31, 38) : QColor(226, 229, 235); }

  void Write(const QString& text, const QRectF& place, int flags) const {
    flags |= int{Qt::TextDontClip};
    Painter.setPen(IsOnWhite ? QColor(255, 255, 255, 170) : QColor(24, 26, 32, 170));
    for (const QPoint shift : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
      Painter.drawText(place.translated(shift), flags, text);
    Painter.setPen(GetInk());
    Painter.drawText(place, flags, text);
  }
  void WriteAround(const QString& text, const QPointF& middle) const {
    Write(text, {middle, QSizeF(0, 0)}, Qt::AlignCenter);
  }
};

/// Against the bottom right corner of `room`; gives the top of what it painted.
int PaintLegend(const Writer& writer, const Legend& legend, const QRect& room) {
  constexpr int barWidth = 16;
  constexpr int titleWidth = 130;
  QPainter& painter = writer.Painter;
  const int line = painter.fontMetrics().height();
  const Range& range = legend.Spread.Values;
  const bool spans = range.Length() > 0;
  std::vector<Tick> ticks = ChooseTicks(legend.Spread);
  if (ticks.empty()) ticks.push_back({0, "no finite value"});
  const int barHeight = spans ? std::clamp(room.height() - 4 * line, 2 * line, 320) : barWidth;
  const QRect bar(room.right() + 1 - barWidth, room.bottom() + 1 - barHeight, barWidth, barHeight);

  QLinearGradient colors(0, bar.bottom() + 1, 0, bar.top());
  for (int i = 0; i <= 32; ++i) colors.setColorAt(i / 32.0, legend.Map.ColorAt(spans ? i / 32.0 : 0.5));
  if (range.IsNonEmpty()) painter.fillRect(bar, colors);

  int lastY = bar.bottom() + line;
  for (const Tick& tick : ticks) {
    const int y = bar.bottom() - qRound(legend.Spread.PositionOf(tick.Value) * (bar.height() - 1));
    if (&tick != &ticks.back() && (y > lastY - line || y < bar.top() + line)) continue;
    lastY = y;
    writer.Write(tick.Text, QRect(0, y - line, bar.left() - 8, 2 * line),
                 int{Qt::AlignRight} | int{Qt::AlignVCenter});
    if (spans) painter.drawLine(bar.left() - 4, y, bar.left() - 1, y);
  }
  painter.save();
  QFont bold = painter.font();
  bold.setBold(true);
  painter.setFont(bold);
  const QString title = painter.fontMetrics().elidedText(legend.Title, Qt::ElideMiddle, 2 * titleWidth);
  const QRect above(bar.right() + 1 - titleWidth, 0, titleWidth, bar.top() - line);
  const int flags = int{Qt::AlignRight} | int{Qt::AlignBottom} | int{Qt::TextWordWrap};
  writer.Write(title, above, flags);
  const int top = painter.boundingRect(above, flags, title).top();
  painter.restore();
  return top;
}

void PaintAxes(const Writer& writer, const Projection& projection) {
  constexpr Float64 length = 26;
  const std::array colors{QColor(226, 88, 80), QColor(98, 180, 92), QColor(84, 142, 236)};
  const QPointF origin(ViewMargin + length + 4, projection.GetSize().height() - ViewMargin - length - 4);
  std::array<IdComponent, 3> axes{0, 1, 2};
  std::ranges::sort(axes, std::greater(), [&](IdComponent axis) { return projection.GetForward()[axis]; });
  for (const IdComponent axis : axes) {
    const QPointF along(projection.GetRight()[axis], -projection.GetUp()[axis]);
    const Float64 seen = std::hypot(along.x(), along.y());
    if (seen < 0.1) continue;
    writer.Painter.setPen(QPen(colors.at(static_cast<std::size_t>(axis)), 2, Qt::SolidLine, Qt::RoundCap));
    writer.Painter.drawLine(origin, origin + along * length);
    writer.WriteAround(QString(QChar::fromLatin1("xyz"[axis])), origin + along * (length + 9 / seen));
  }
}

/// Writes the coordinates along an edge of the box that lies on its rim, low or to the left.
void PaintRuler(const Writer& writer, const Projection& projection, const Bounds& box, IdComponent axis) {
  const std::optional<QPointF> middle = projection.ToPixel(box.Center());
  int best = -1;
  Float64 bestReach = -1;
  QPointF outwards;
  Float64 length = 0;
  for (int corner = 0; middle && corner < 8; ++corner) {
    const auto from = projection.ToPixel(GetCorner(box, corner));
    const auto to = projection.ToPixel(GetCorner(box, corner | 1 << axis));
    if (!from || !to || QLineF(*from, *to).length() < 50) continue;
    const QLineF normal = QLineF(*from, *to).normalVector().unitVector();
    const QPointF out = (normal.p2() - normal.p1()) * (normal.dy() - 0.5 * normal.dx() < 0 ? -1 : 1);
    if (const Float64 reach = QPointF::dotProduct(*from - *middle, out); reach > bestReach)
      std::tie(best, bestReach, outwards, length) =
          std::tuple(corner, reach, out, QLineF(*from, *to).length());
  }
  if (best < 0) return;
  const Scale scale{{box.MinCorner()[axis], box.MaxCorner()[axis]}};
  const QFontMetricsF metrics(writer.Painter.font());
  const auto depthOf = [&](const QString& text) {
    return std::abs(outwards.x()) * metrics.horizontalAdvance(text) +
           std::abs(outwards.y()) * metrics.height();
  };
  const auto pixelAt = [&](Float64 value) {
    Vec3f_64 point = GetCorner(box, best);
    point[axis] = value;
    return projection.ToPixel(point).value_or(*middle);
  };
  Float64 widest = 0;
  QRectF last;
  for (const Tick& tick : ChooseRoundTicks(scale, std::clamp(static_cast<int>(length / 130), 2, 6))) {
    const QPointF foot = pixelAt(tick.Value);
    QRectF room = metrics.boundingRect(tick.Text).adjusted(-3, 0, 3, 0);
    room.moveCenter(foot + outwards * (9 + depthOf(tick.Text) / 2));
    if (room.intersects(last)) continue;
    last = room;
    widest = std::max(widest, depthOf(tick.Text));
    writer.WriteAround(tick.Text, room.center());
    writer.Painter.drawLine(foot, foot + outwards * 5);
  }
  writer.WriteAround(QString(QChar::fromLatin1("xyz"[axis])),
                     pixelAt(scale.Values.Center()) + outwards * (22 + widest));
}

}  // namespace

void Annotations::Paint(QPainter& painter, const Projection& projection) const {
  const Writer writer{painter, Shown.IsWhite};
  const QRect all(QPoint(), projection.GetSize().toSize());
  const auto setLetters = [&](int pixels) {
    QFont letters = painter.font();
    letters.setPixelSize(pixels);
    painter.setFont(letters);
  };
  setLetters(17);
  writer.Write(Caption, all.adjusted(40, 0, -40, 0), int{Qt::AlignCenter} | int{Qt::TextWordWrap});
  setLetters(13);
  int bottom = all.height() - 2 * ViewMargin;
  const int height =
      static_cast<int>(0.66 * all.height() / std::max(1.0, 0.75 * static_cast<Float64>(Legends.size())));
  for (const Legend& legend : Shown.HasLegend ? Legends : std::vector<Legend>())
    bottom = PaintLegend(writer, legend, {0, bottom - height, all.width() - ViewMargin, height}) - ViewMargin;

  if (!Box.IsNonEmpty()) return;
  painter.setRenderHint(QPainter::Antialiasing);
  setLetters(12);
  for (IdComponent axis = 0; Shown.HasRuledBox && axis < 3; ++axis) PaintRuler(writer, projection, Box, axis);
  if (Shown.HasAxes) PaintAxes(writer, projection);
}

void PaintChain(QPainter& painter, const Projection& projection, const std::vector<Vec3f_64>& points,
                const QColor& ink) {
  QVector<QLineF> lines;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const std::optional<QPointF> from = projection.ToPixel(points[i - 1]);
    const std::optional<QPointF> to = projection.ToPixel(points[i]);
    if (from && to) lines.push_back({*from, *to});
  }
  for (const QPen& pen : {QPen(QColor(24, 26, 32, 110), 3.5, Qt::SolidLine, Qt::FlatCap), QPen(ink, 1.5)}) {
    painter.setPen(pen);
    painter.drawLines(lines);
  }
}

std::vector<Legend> ListLegends(const std::vector<Layer>& layers) {
  std::vector<Legend> legends;
  for (const Layer& layer : layers) {
    if (!layer.Colors.Title.isEmpty() && std::ranges::count(legends, layer.Colors) == 0)
      legends.push_back(layer.Colors);
  }
  return legends;
}

}  // namespace vizlet::gui
