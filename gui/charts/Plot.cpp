// A plot is painted from the outside in: the title and the legend take rows from the top, the axes' titles
// and numbers take the margins that they need, and the curves fill the rest. Qt cannot clip an SVG picture,
// so the curves are cut at the frame here.
#include "gui/charts/Plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <QPainter>

namespace vizlet::gui {
namespace {

bool CanShow(const Plot::Axis& axis, Float64 value) {
  return std::isfinite(value) && (value > 0 || !axis.IsLogarithmic);
}

/// Where a bar starts and ends along x.
Range FindBar(const Plot::Curve& curve, std::size_t row) {
  const std::vector<Float64>& xs = curve.X.Values;
  if (!curve.Ends.Values.empty()) return {xs[row], curve.Ends.Values[row]};
  const Float64 half = xs.size() > 1 ? std::abs(xs[row] - xs[row > 0 ? row - 1 : 1]) / 2 : 0.5;
  return {xs[row] - half, xs[row] + half};
}

/// `values` with `margin` of their span added at each end, unless the axis fixes that end.
Scale ChooseScale(const Plot::Axis& axis, const Range& values, Float64 margin, bool startsAtZero) {
  const bool isLog = axis.IsLogarithmic;
  const auto widen = [&](Float64 value, Float64 side) {
    return isLog ? value * std::pow(10, side) : value + side * (value != 0 ? std::abs(value) / 10 : 1);
  };
  Scale scale{values.IsNonEmpty() ? values : Range(1, 10), isLog};
  Range& range = scale.Values;
  if (startsAtZero) range.Include(isLog ? range.Min / 2 : 0);
  if (range.Length() <= 1e-12 * std::abs(range.Max)) {
    range = {widen(range.Min, -1), widen(range.Max, 1)};
  } else if (const Range roomy(scale.ValueAt(-margin), scale.ValueAt(1 + margin));
             CanShow(axis, roomy.Min) && CanShow(axis, roomy.Max)) {
    range = {startsAtZero && (isLog || range.Min == 0) ? range.Min : roomy.Min, roomy.Max};
  }
  const bool fixesMin = axis.Min && CanShow(axis, *axis.Min);
  if (fixesMin) range.Min = *axis.Min;
  if (axis.Max && CanShow(axis, *axis.Max)) range.Max = *axis.Max;
  if (range.Min >= range.Max)
    range = fixesMin ? Range(range.Min, widen(range.Min, 1)) : Range(widen(range.Max, -1), range.Max);
  return scale;
}

/// Without an area. Nothing if no curve has a value that can be shown.
std::optional<PlotFrame> ChooseScales(const Plot& plot) {
  Range xs;
  bool hasDots = false;
  for (const Plot::Curve& curve : plot.Curves) {
    hasDots = hasDots || curve.Look == Plot::Marks::Dots;
    for (std::size_t row = 0; row < curve.X.Values.size(); ++row) {
      const Float64 x = curve.X.Values[row];
      const Range span = curve.Look == Plot::Marks::Bars ? FindBar(curve, row) : Range(x, x);
      for (const Float64 end : {span.Min, span.Max}) {
        if (CanShow(plot.X, end)) xs.Include(end);
      }
    }
  }
  PlotFrame frame{{}, ChooseScale(plot.X, xs, hasDots ? 0.02 : 0, false), {}, {}};
  bool hasValue = false;
  for (const bool isRight : {false, true}) {
    const Plot::Axis& axis = isRight ? plot.Right : plot.Left;
    Range ys;
    bool hasBars = false;
    for (const Plot::Curve& curve : plot.Curves) {
      if (curve.IsRight != isRight) continue;
      hasBars = hasBars || curve.Look == Plot::Marks::Bars;
      for (std::size_t row = 0; row < curve.X.Values.size(); ++row) {
        if (!CanShow(axis, curve.Y.Values[row])) continue;
        hasValue = true;
        if (frame.X.Values.Contains(curve.X.Values[row])) ys.Include(curve.Y.Values[row]);
      }
    }
    (isRight ? frame.Right : frame.Left) = ChooseScale(axis, ys, 0.04, hasBars);
  }
  return hasValue && xs.IsNonEmpty() ? std::optional(frame) : std::nullopt;
}

/// The part of a line that lies in `area`.
std::optional<QLineF> CutLine(const QLineF& line, const QRectF& area) {
  Range kept(0, 1);
  for (const auto& [start, run, low, high] : {std::array{line.x1(), line.dx(), area.left(), area.right()},
                                              std::array{line.y1(), line.dy(), area.top(), area.bottom()}}) {
    if (run == 0 && (start < low || start > high)) return {};
    if (run == 0) continue;
    kept.Min = std::max(kept.Min, ((run > 0 ? low : high) - start) / run);
    kept.Max = std::min(kept.Max, ((run > 0 ? high : low) - start) / run);
  }
  if (!(kept.Min <= kept.Max)) return {};
  return QLineF(kept.Min > 0 ? line.pointAt(kept.Min) : line.p1(),
                kept.Max < 1 ? line.pointAt(kept.Max) : line.p2());
}

bool IsDrawn(const QPointF& point) { return std::isfinite(point.x()) && std::isfinite(point.y()); }

/// 1, 2 and 5 times each power of ten on a logarithmic scale that spans one to three of them; otherwise none.
std::vector<Tick> ListOneTwoFive(const Scale& scale) {
  std::vector<Tick> ticks;
  const Range& range = scale.Values;
  if (!scale.IsLogarithmic || range.Max < 8 * range.Min || range.Max > 1000 * range.Min) return ticks;
  for (int decade = 0; decade < 4; ++decade) {
    for (const Float64 times : {1, 2, 5}) {
      const Float64 value = times * std::pow(10, std::floor(std::log10(range.Min)) + decade);
      if (range.Contains(value)) ticks.push_back({value, QString::number(value)});
    }
  }
  return ticks;
}

class PlotPainter {
public:
  PlotPainter(QPainter& painter, const Plot& plot, const QColor& background, bool isQuick)
      : painter_(painter),
        plot_(plot),
        metrics_(painter.font(), painter.device()),
        line_(metrics_.height()),
        ink_(background.lightness() < 128 ? QColor(0xdfe2e8) : QColor(0x1c1f26)),
        isQuick_(isQuick) {}

  PlotFrame Paint(const QSizeF& size) {
    const std::optional<PlotFrame> frame = ChooseScales(plot_);
    if (!frame) {
      if (!plot_.Curves.empty())
        Write("There is no value to draw.", {size.width() / 2, size.height() / 2}, 0.5, size.width());
      return {};
    }
    frame_ = *frame;
    QRectF room = QRectF({0, 0}, size).adjusted(line_ / 2, line_ / 3, -line_ / 2, -line_ / 3);
    PaintTitle(room);
    PaintLegend(room);
    PaintAxes(room);
    if (frame_.Area.isEmpty()) return {};
    for (const Plot::Curve& curve : plot_.Curves) {
      if (curve.Look == Plot::Marks::Bars) PaintBars(curve);
    }
    painter_.setPen(Fade(150));
    painter_.setBrush(Qt::NoBrush);
    painter_.drawRect(frame_.Area);
    painter_.setRenderHint(QPainter::Antialiasing);
    for (const Plot::Curve& curve : plot_.Curves) {
      if (curve.Look != Plot::Marks::Bars) PaintPoints(curve);
    }
    return frame_;
  }

private:
  QColor Fade(int alpha) const { return {ink_.red(), ink_.green(), ink_.blue(), alpha}; }

  /// One line, cut to `width`, with its middle at the height of `at` and the share `lead` of it before that.
  void Write(QString text, const QPointF& at, qreal lead, qreal width = 1e6) {
    // XML has no way to hold these.
    for (QChar& letter : text) {
      if (letter.unicode() < 0x20 || letter.isNonCharacter()) letter = ' ';
    }
    const QFontMetricsF metrics(painter_.font(), painter_.device());
    text = metrics.elidedText(text, Qt::ElideMiddle, width);
    painter_.setPen(ink_);
    painter_.drawText(
        at + QPointF(-lead * metrics.horizontalAdvance(text), (metrics.ascent() - metrics.descent()) / 2),
        text);
  }

  void PaintTitle(QRectF& room) {
    if (plot_.Title.isEmpty()) return;
    const QFont usual = painter_.font();
    QFont bold = usual;
    bold.setBold(true);
    painter_.setFont(bold);
    Write(plot_.Title, {room.center().x(), room.top() + 0.6 * line_}, 0.5, room.width());
    painter_.setFont(usual);
    room.setTop(room.top() + 1.3 * line_);
  }

  bool HasSide(bool isRight) const {
    return std::ranges::count(plot_.Curves, isRight, &Plot::Curve::IsRight) > 0;
  }

  /// In rows above the frame, where it hides no data. It leaves two thirds of the height to the rest.
  void PaintLegend(QRectF& room) {
    if (plot_.Curves.size() < 2 && plot_.Curves[0].Name == plot_.Left.Title) return;
    const auto name = [&](const Plot::Curve& curve) {
      return curve.Name + (curve.IsRight && HasSide(false) ? " (right)" : "");
    };
    const auto measure = [&](const Plot::Curve& curve) {
      return std::min(metrics_.horizontalAdvance(name(curve)) + 3 * line_, room.width());
    };
    const qreal lowest = room.top() + room.height() / 3;
    for (auto first = plot_.Curves.begin(); first != plot_.Curves.end();
         room.setTop(room.top() + 1.1 * line_)) {
      qreal width = 0;
      auto end = first;
      while (end != plot_.Curves.end() && (end == first || width + measure(*end) <= room.width()))
        width += measure(*end++);
      QPointF at(room.center().x() - width / 2 + line_ / 2, room.top() + line_ / 2);
      if (room.top() + line_ > lowest && end != plot_.Curves.end()) {
        Write(QString("and %1 more").arg(plot_.Curves.end() - first), {room.center().x(), at.y()}, 0.5);
        first = end = plot_.Curves.end();
      }
      for (; first != end; at.rx() += measure(*first++)) {
        PaintKey(*first, QLineF(at, at + QPointF(1.6 * line_, 0)));
        Write(name(*first), at + QPointF(2 * line_, 0), 0, room.width() - 2.5 * line_);
      }
    }
  }

  void PaintKey(const Plot::Curve& curve, const QLineF& place) {
    painter_.setRenderHint(QPainter::Antialiasing);
    if (curve.Look == Plot::Marks::Bars) {
      painter_.fillRect(QRectF(place.p1(), place.p2()).adjusted(0, -line_ / 4, 0, line_ / 4),
                        GetBarColor(curve));
    } else if (curve.Look == Plot::Marks::Dots) {
      PaintDots(QPolygonF() << place.center(), curve.Color);
    } else {
      painter_.setPen(MakePen(curve, 2));
      painter_.drawLine(place);
    }
    painter_.setRenderHint(QPainter::Antialiasing, false);
  }

  /// Round numbers that are `gap(ticks)` pixels apart at least, on an axis of this length.
  static std::vector<Tick> FitTicks(const Scale& scale, qreal length,
                                    const std::function<qreal(const std::vector<Tick>&)>& gap) {
    std::vector<Tick> ticks;
    for (int count = 7; count > 0; --count) {
      const std::vector<Tick> tried = count == 7 ? ListOneTwoFive(scale) : ChooseRoundTicks(scale, count);
      if (tried.size() < 2 && (count == 7 || !ticks.empty())) continue;
      ticks = tried;
      const auto crowd = [&, least = gap(ticks)](const Tick& a, const Tick& b) {
        return (scale.PositionOf(b.Value) - scale.PositionOf(a.Value)) * length < least;
      };
      if (std::ranges::adjacent_find(ticks, crowd) == ticks.end()) break;
    }
    return ticks;
  }

  qreal MeasureWidest(const std::vector<Tick>& ticks) const {
    qreal widest = 0;
    for (const Tick& tick : ticks) widest = std::max(widest, metrics_.horizontalAdvance(tick.Text));
    return widest;
  }

  void PaintAxes(const QRectF& room) {
    QRectF area = room.adjusted(line_, line_ / 2, -line_, -2.4 * line_);
    std::array<std::vector<Tick>, 2> heights;
    for (const bool isRight : {false, true}) {
      if (!HasSide(isRight)) continue;
      heights.at(isRight) = FitTicks(isRight ? frame_.Right : frame_.Left, area.height(),
                                     [&](const auto&) { return 1.6 * line_; });
      const qreal margin = MeasureWidest(heights.at(isRight)) + 0.8 * line_;
      area.adjust(isRight ? 0 : margin, 0, isRight ? -margin : 0, 0);
    }
    frame_.Area = area.toRect();
    if (frame_.Area.isEmpty()) return;
    area = frame_.Area;
    for (const Tick& tick : FitTicks(frame_.X, area.width(),
                                     [&](const auto& ticks) { return MeasureWidest(ticks) + 1.5 * line_; })) {
      const qreal x = area.left() + frame_.X.PositionOf(tick.Value) * area.width();
      Rule({x, area.top(), x, area.bottom()}, 36);
      Rule({x, area.bottom(), x, area.bottom() + 4}, 150);
      const qreal half = metrics_.horizontalAdvance(tick.Text) / 2;
      Write(tick.Text, {std::min(x, room.right() + line_ / 3 - half), area.bottom() + 0.85 * line_}, 0.5);
    }
    for (const Float64 at : ListMinorRules(frame_.X, area.width()))
      Rule({area.left() + at, area.top(), area.left() + at, area.bottom()}, 14);
    Write(plot_.X.Title, {area.center().x(), room.bottom() - line_ / 2}, 0.5, area.width());
    for (const bool isRight : {false, true}) {
      if (HasSide(isRight)) PaintSide(isRight, heights.at(isRight), room);
    }
  }

  void PaintSide(bool isRight, const std::vector<Tick>& ticks, const QRectF& room) {
    const QRectF& area = frame_.Area;
    const Scale& scale = isRight ? frame_.Right : frame_.Left;
    const qreal edge = isRight ? area.right() : area.left();
    const qreal outwards = isRight ? 1 : -1;
    if (!isRight || !HasSide(false)) {
      for (const Float64 at : ListMinorRules(scale, area.height()))
        Rule({area.left(), area.bottom() - at, area.right(), area.bottom() - at}, 14);
    }
    for (const Tick& tick : ticks) {
      const qreal y = area.bottom() - scale.PositionOf(tick.Value) * area.height();
      if (!isRight || !HasSide(false)) Rule({area.left(), y, area.right(), y}, 36);
      Rule({edge, y, edge + 4 * outwards, y}, 150);
      Write(tick.Text, {edge + 7 * outwards, y}, isRight ? 0 : 1);
    }
    painter_.save();
    painter_.translate(isRight ? room.right() - line_ / 2 : room.left() + line_ / 2, area.center().y());
    painter_.rotate(-90);
    Write((isRight ? plot_.Right : plot_.Left).Title, {0, 0}, 0.5, area.height() + 3 * line_);
    painter_.restore();
  }

  /// How far along a logarithmic axis of this length the multiples of its powers of ten lie, if there is
  /// room.
  static std::vector<Float64> ListMinorRules(const Scale& scale, qreal length) {
    std::vector<Float64> places;
    const Float64 decades = std::log10(scale.Values.Max / scale.Values.Min);
    if (!scale.IsLogarithmic || !(decades > 1.5 && decades < length / 35)) return places;
    const Float64 first = std::floor(std::log10(scale.Values.Min));
    for (int decade = 0; decade <= decades + 1; ++decade) {
      for (int times = 1; times < 10; ++times) {
        const Float64 value = times * std::pow(10, first + decade);
        if (scale.Values.Contains(value)) places.push_back(scale.PositionOf(value) * length);
      }
    }
    return places;
  }

  void Rule(const QLineF& line, int alpha) {
    painter_.setPen(Fade(alpha));
    painter_.drawLine(line);
  }

  static QPen MakePen(const Plot::Curve& curve, qreal width) {
    return {curve.Color, width, curve.Look == Plot::Marks::Dashes ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap,
            Qt::RoundJoin};
  }

  QColor GetBarColor(const Plot::Curve& curve) const {
    QColor color = curve.Color;
    if (plot_.Curves.size() > 1) color.setAlpha(150);
    return color;
  }

  void PaintBars(const Plot::Curve& curve) {
    const QRectF& area = frame_.Area;
    const qreal zero = frame_.Place(1, 0, curve.IsRight).y();
    const qreal base = std::isfinite(zero) ? zero : area.bottom();
    for (std::size_t row = 0; row < curve.X.Values.size(); ++row) {
      const Range span = FindBar(curve, row);
      const QPointF from = frame_.Place(span.Min, curve.Y.Values[row], curve.IsRight);
      const QPointF to(frame_.Place(span.Max, 1, false).x(), base);
      if (!IsDrawn(from) || !IsDrawn(to)) continue;
      QRectF bar = QRectF(from, to).normalized();
      bar.setWidth(bar.width() > 4 ? bar.width() - 1 : std::max(bar.width(), 1.0));
      // A count of one among thousands still shows above the axis.
      if (curve.Y.Values[row] > 0 && from.y() <= base) bar.setTop(std::min(bar.top(), base - 1.5));
      if (bar.intersects(area)) painter_.fillRect(bar.intersected(area), GetBarColor(curve));
    }
  }

  void PaintDots(const QPolygonF& dots, const QColor& color) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(color);
    for (const QPointF& dot : dots) {
      if (dots.size() > 1000)
        painter_.fillRect(QRectF(dot - QPointF(1, 1), QSizeF(2, 2)), color);
      else
        painter_.drawEllipse(dot, 2.6, 2.6);
    }
  }

  /// A value between two gaps is a dot, also on a line.
  void PaintPoints(const Plot::Curve& curve) {
    const QRectF area = frame_.Area.adjusted(-0.5, -0.5, 0.5, 0.5);
    const std::size_t count = curve.X.Values.size();
    const auto at = [&](std::size_t row) {
      if (row >= count) return QPointF(Nan64(), Nan64());
      const Float64 x = curve.X.Values[row];
      return frame_.Place(curve.Ends.Values.empty() ? x : std::midpoint(x, curve.Ends.Values[row]),
                          curve.Y.Values[row], curve.IsRight);
    };
    QPolygonF dots;
    std::vector<QPolygonF> chains;
    qreal length = 0;
    for (std::size_t row = 0; row < count; ++row) {
      const QPointF point = at(row);
      if (!IsDrawn(point)) continue;
      if (curve.Look == Plot::Marks::Dots || (!IsDrawn(at(row - 1)) && !IsDrawn(at(row + 1)))) {
        if (area.contains(point)) dots.push_back(point);
      } else if (const auto part =
                     IsDrawn(at(row + 1)) ? CutLine({point, at(row + 1)}, area) : std::nullopt) {
        if (chains.empty() || chains.back().back() != part->p1()) chains.emplace_back().push_back(part->p1());
        chains.back().push_back(part->p2());
        length += part->length();
      }
    }
    const bool isDense = length > 12 * (area.width() + area.height());
    painter_.setPen(MakePen(curve, !isDense ? 2 : isQuick_ ? 0 : 1));
    painter_.setBrush(Qt::NoBrush);
    for (const QPolygonF& chain : chains) {
      // Qt's time for one outline grows faster than its length.
      const int piece = isDense ? 16 : 400;
      for (int first = 0; first + 1 < chain.size(); first += piece)
        painter_.drawPolyline(chain.data() + first,
                              std::min(piece + 1, static_cast<int>(chain.size()) - first));
    }
    PaintDots(dots, curve.Color);
  }

  QPainter& painter_;
  const Plot& plot_;
  QFontMetricsF metrics_;
  qreal line_;
  QColor ink_;
  bool isQuick_;
  PlotFrame frame_;
};

}  // namespace

QPointF PlotFrame::Place(Float64 x, Float64 y, bool isRight) const {
  return {Area.left() + X.PositionOf(x) * Area.width(),
          Area.bottom() - (isRight ? Right : Left).PositionOf(y) * Area.height()};
}

PlotFrame PaintPlot(QPainter& painter, const Plot& plot, const QSizeF& size, const QColor& background,
                    bool isQuick) {
  painter.save();
  painter.fillRect(QRectF({0, 0}, size), background);
  const PlotFrame frame = PlotPainter(painter, plot, background, isQuick).Paint(size);
  painter.restore();
  return frame;
}

Id CountNotPositive(const Plot& plot) {
  Id count = 0;
  for (const Plot::Curve& curve : plot.Curves) {
    const bool isLog = (curve.IsRight ? plot.Right : plot.Left).IsLogarithmic;
    for (std::size_t row = 0; row < curve.X.Values.size(); ++row) {
      const Float64 y = curve.Y.Values[row];
      // An empty bar looks the same on any axis.
      const bool isLost = isLog && (y < 0 || (y == 0 && curve.Look != Plot::Marks::Bars));
      count += isLost || (plot.X.IsLogarithmic && curve.X.Values[row] <= 0) ? 1 : 0;
    }
  }
  return count;
}

QColor GetCurveColor(std::size_t index) {
  constexpr std::array<QRgb, 7> colors{0x3d86e0, 0xe8872b, 0x35a86b, 0xd8507a, 0x9470d8, 0x2aa9b8, 0xa8962c};
  QColor color(colors.at(index % colors.size()));
  const std::size_t round = index / colors.size();
  if (round == 0) return color;
  // Each further round is darker or lighter in turn, and a little further round the hues.
  const auto turn = static_cast<int>(11 * round % 360);
  return QColor::fromHsl((color.hslHue() + turn) % 360, color.hslSaturation(), round % 2 == 1 ? 85 : 175)
      .toRgb();
}

}  // namespace vizlet::gui
