#include "gui/view/Annotations.h"

#include <algorithm>
#include <array>

#include <QPainter>
#include <QScopeGuard>

#include <vizlet/core/VectorAnalysis.h>

#include "gui/document/Coloring.h"
#include "gui/look/Text.h"
#include "gui/view/Framing.h"
#include "gui/view/LegendPainter.h"

namespace vizlet::gui {
namespace {

constexpr int ViewMargin = 18;

/// Hands out places at a view's anchors, each further from the top or the bottom than the last.
class AnchorStacks {
public:
  AnchorStacks(const QSizeF& view, bool hasAxes) : view_(view) {
    if (hasAxes) taken_[static_cast<std::size_t>(Anchor::BottomLeft)] = 56;
  }

  QPointF Take(Anchor anchor, const QSizeF& size) {
    const auto index = static_cast<std::size_t>(anchor);
    const Float64 x =
        ViewMargin + (view_.width() - 2 * ViewMargin - size.width()) * static_cast<Float64>(index % 3) / 2;
    const Float64 before = std::exchange(taken_[index], taken_[index] + size.height() + ViewMargin);
    const Float64 y =
        index < 3 ? ViewMargin + before : view_.height() - 1.5 * ViewMargin - before - size.height();
    return QPointF(x, y).toPoint();
  }

private:
  QSizeF view_;
  std::array<Float64, AnchorNames.size()> taken_{};
};

/// Each stands beside its place, where it covers no other and, if it can be, nothing in `taken`. One that is
/// `covered` has a dashed line to a ring, as hidden things have in a drawing.
void PaintLabels(const Writer& writer, const Projection& projection, const std::vector<Label>& labels,
                 const std::set<std::size_t>& covered, std::vector<QRectF> taken) {
  QPainter& painter = writer.Painter;
  const QRectF view(QPointF(), projection.GetSize());
  for (std::size_t index = 0; const Label& label : labels) {
    const bool isCovered = covered.contains(index++);
    const QString text = isCovered && !label.IsOfCells ? label.Text + " (hidden)" : label.Text;
    const std::optional<QPointF> at = projection.ToPixel(label.FindPlace(projection));
    if (!at || !view.contains(*at)) continue;
    const QSizeF size = painter.boundingRect(QRectF(), 0, text).size() + QSizeF(10, 4);
    QRectF best;
    Float64 leastCost = std::numeric_limits<Float64>::infinity();
    // First away from the middle, where the data is.
    const Float64 out = at->x() < view.center().x() ? -1 : 1;
    for (const Float64 reach : {18, 46, 74}) {
      for (const QPointF way : {QPointF(out, -1), QPointF(-out, -1), QPointF(out, 1), QPointF(-out, 1)}) {
        QRectF box(QPointF(), size);
        box.moveCenter(*at +
                       QPointF(way.x() * (12 + size.width() / 2), way.y() * (reach + size.height() / 2)));
        const auto overlaps =
            std::ranges::count_if(taken, [&](const QRectF& one) { return one.intersects(box); });
        if (const Float64 cost = static_cast<Float64>(overlaps) + (view.contains(box) ? 0 : 10);
            cost < leastCost)
          std::tie(best, leastCost) = std::pair(box, cost);
      }
    }
    taken.push_back(best);
    const QPointF corner(std::clamp(at->x(), best.left() + 2, best.right() - 2),
                         std::clamp(at->y(), best.top(), best.bottom()));
    for (const QPen& pen :
         {QPen(writer.Paper, 3), QPen(writer.GetInk(), 1, isCovered ? Qt::DashLine : Qt::SolidLine)}) {
      painter.setPen(pen);
      painter.drawLine(*at, corner);
    }
    painter.setPen(QPen(writer.GetInk(), 1));
    painter.setBrush(writer.Paper);
    painter.drawRoundedRect(best, 3, 3);
    painter.drawText(best, Qt::AlignCenter, text);
    painter.setPen(QPen(isCovered ? writer.GetInk() : writer.Paper, 1.5));
    painter.setBrush(isCovered ? writer.Paper : writer.GetInk());
    painter.drawEllipse(*at, 3.5, 3.5);
  }
}

std::vector<std::pair<Anchor, QString>> ListViewTexts(const Session& session, const Scenery& scenery) {
  const std::vector<Float64>& times = session.GetState().Times;
  const std::size_t step = pipeline::FindTimeStep(times, session.GetGraph().Time);
  std::vector<std::pair<Anchor, QString>> texts;
  const auto add = [&](Anchor anchor, const std::string& text) {
    QString filled = ToQt(text).replace("\\n", "\n").replace("{step}", QString::number(step));
    if (filled.contains("{time}"))
      filled.replace("{time}", times.empty() ? "0" : WriteTimeOfStep(times, step));
    if (!filled.isEmpty()) texts.emplace_back(anchor, filled);
  };
  for (int anchor = 0; const std::string& text : scenery.Texts) add(static_cast<Anchor>(anchor++), text);
  if (scenery.HasTimeStamp)
    add(scenery.TimePlace, scenery.TimeText.empty() ? "time {time}" : scenery.TimeText);
  return texts;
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

Vec3f_64 Label::FindPlace(const Projection& projection) const {
  return std::ranges::min(Positions, {}, [&](const Vec3f_64& point) { return projection.GetDepth(point); });
}

void Annotations::Paint(QPainter& painter, const Projection& projection,
                        const std::set<std::size_t>& covered) const {
  const Writer writer{painter, GetBackground(Shown)};
  const QRect all(QPoint(), projection.GetSize().toSize());
  const auto setLetters = [&](Float64 pixels) {
    QFont letters = painter.font();
    letters.setPixelSize(qRound(pixels));
    // So that text is as wide at any scale as it was measured.
    letters.setHintingPreference(QFont::PreferVerticalHinting);
    painter.setFont(letters);
  };
  painter.save();
  const auto restore = qScopeGuard([&] { painter.restore(); });
  setLetters(17);
  writer.Write(Caption, all.adjusted(40, 0, -40, 0), int{Qt::AlignCenter} | int{Qt::TextWordWrap});

  AnchorStacks stacks(projection.GetSize(), Shown.HasAxes);
  std::vector<QRectF> taken;
  setLetters(1.25 * Shown.TextSize);
  for (const auto& [anchor, text] : Texts) {
    const int column = static_cast<int>(anchor) % 3;
    const int flags = int{Qt::TextWordWrap} | int{column == 0   ? Qt::AlignLeft
                                                  : column == 1 ? Qt::AlignHCenter
                                                                : Qt::AlignRight};
    const QSizeF size =
        painter.boundingRect(QRectF(0, 0, all.width() - 2 * ViewMargin, 0), flags, text).size() +
        QSizeF(1, 0);
    const QRectF& place = taken.emplace_back(stacks.Take(anchor, size), size);
    writer.PaintPlates({place});
    writer.Write(text, place, flags);
  }
  setLetters(Shown.TextSize);
  for (const Legend& legend : Shown.HasLegend ? Legends : std::vector<Legend>()) {
    const auto sharers = std::ranges::count_if(Legends, [&](const Legend& one) {
      return static_cast<int>(one.Place) % 3 == static_cast<int>(legend.Place) % 3;
    });
    const LegendPainter laidOut(
        writer, legend,
        {0.5 * all.width(), 0.66 * all.height() / std::max(1.0, 0.8 * static_cast<Float64>(sharers))});
    laidOut.Paint(
        taken.emplace_back(stacks.Take(legend.Place, laidOut.GetSize()), laidOut.GetSize()).topLeft());
  }

  if (!Box.IsNonEmpty()) return;
  painter.setRenderHint(QPainter::Antialiasing);
  PaintLabels(writer, projection, Labels, covered, taken);
  setLetters(Shown.TextSize - 1);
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

Annotations PlanAnnotations(const Session& session, std::size_t view, const std::vector<Layer>& layers) {
  Annotations plan;
  plan.Shown = Scenery::Read(session.GetGraph().Views[view].Options);
  plan.Caption = ExplainEmptiness(session, view, layers);
  plan.Texts = ListViewTexts(session, plan.Shown);
  for (const Layer& layer : layers) {
    plan.Box.Include(layer.Box);
    const Legend& legend = layer.Colors;
    if (legend.Title.isEmpty()) continue;
    if (legend.IsShown && std::ranges::count(plan.Legends, legend) == 0) plan.Legends.push_back(legend);
    const std::vector<engine::Mark>& marks = session.GetNodeState(layer.Node).Marks;
    for (const engine::Spot& spot : ListSpots(session, FindColors(session, view, layer.Node))) {
      const auto mark = std::ranges::find(marks, spot, &engine::Mark::Asked);
      const char* word = std::array{"min ", "max ", ""}.at(static_cast<std::size_t>(spot.Where));
      if (mark != marks.end() && !mark->Positions.empty())
        plan.Labels.push_back({mark->Positions, word + legend.Write(mark->Value),
                               spot.Place == cont::Field::Association::Cells});
    }
  }
  return plan;
}

}  // namespace vizlet::gui
