#include "gui/view/LegendPainter.h"

#include <QPainterPath>

#include "gui/view/Layer.h"

namespace vizlet::gui {
namespace {

QFont MakeLegendTitleFont(QFont font) {
  font.setBold(true);
  return font;
}

}  // namespace

QColor Writer::GetInk() const { return IsLight(Paper) ? QColor(28, 31, 38) : QColor(226, 229, 235); }

void Writer::Write(const QString& text, const QRectF& place, int flags) const {
  flags |= int{Qt::TextDontClip};
  Painter.setPen(QColor(Paper.red(), Paper.green(), Paper.blue(), 170));
  for (const QPoint shift : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
    Painter.drawText(place.translated(shift), flags, text);
  Painter.setPen(GetInk());
  Painter.drawText(place, flags, text);
}

void Writer::WriteAround(const QString& text, const QPointF& middle) const {
  Write(text, {middle, QSizeF(0, 0)}, Qt::AlignCenter);
}

void Writer::PaintPlates(const std::vector<QRectF>& places) const {
  QPainterPath plates;
  plates.setFillRule(Qt::WindingFill);
  for (const QRectF& place : places) plates.addRoundedRect(place.adjusted(-7, -5, 7, 5), 5, 5);
  Painter.save();
  Painter.setRenderHint(QPainter::Antialiasing);
  Painter.fillPath(plates, QColor(Paper.red(), Paper.green(), Paper.blue(), 205));
  Painter.restore();
}

LegendPainter::LegendPainter(const Writer& writer, const Legend& legend, const QSizeF& room)
    : writer_(writer),
      legend_(legend),
      isLying_(legend.Place == Anchor::Top || legend.Place == Anchor::Bottom),
      isLeft_(legend.Place == Anchor::TopLeft || legend.Place == Anchor::BottomLeft),
      metrics_(writer.Painter.font()) {
  legend.Categories.empty() ? LayOutBar(room) : LayOutCategories(room);
  body_ = bar_;
  for (const Entry& entry : entries_) body_ |= entry.Place | entry.Patch;
  LayOutTitle(room);
}

void LegendPainter::LayOutBar(const QSizeF& room) {
  const Float64 line = std::ceil(metrics_.height());
  const Float64 thickness = line;
  const Float64 wanted =
      isLying_ ? std::min(room.width(), 30 * line) : std::min(room.height() - 3 * line, 20 * line);
  const Float64 length =
      legend_.Spread.Values.Length() > 0 ? std::round(std::max(wanted, 2 * line)) : thickness;
  bar_ = isLying_ ? QRectF(0, 0, length, thickness) : QRectF(0, 0, thickness, length);
  Float64 widest = 0;
  for (const Tick& tick : legend_.ListTicks(FieldColors::MostBands))
    widest = std::max(widest, metrics_.horizontalAdvance(tick.Text));
  std::vector<Tick> ticks =
      legend_.ListTicks(static_cast<int>(length / (isLying_ ? widest + line : 1.2 * line)));
  if (ticks.empty()) ticks.push_back({0, "no finite value"});

  const auto layOut = [&](const Tick& tick) {
    const Float64 along = std::clamp(length * legend_.Spread.PositionOf(tick.Value), 0.5, length - 0.5);
    QRectF place(0, 0, std::ceil(metrics_.horizontalAdvance(tick.Text)), line);
    const QPointF way = isLying_ ? QPointF(0, 1) : QPointF(isLeft_ ? 1 : -1, 0);
    const QPointF foot =
        isLying_ ? QPointF(along, thickness) : QPointF(isLeft_ ? thickness : 0, length - along);
    place.moveCenter(foot + way * (isLying_ ? 5 + line / 2 : 8 + place.width() / 2));
    return Entry{tick.Text, place, {foot, foot + way * 4}};
  };
  const Entry last = layOut(ticks.back());
  for (std::size_t i = 0; i + 1 < ticks.size(); ++i) {
    const Entry entry = layOut(ticks[i]);
    const QRectF wide = entry.Place.adjusted(-3, 0, 3, 0);
    if (entries_.empty() || !(wide.intersects(entries_.back().Place) || wide.intersects(last.Place)))
      entries_.push_back(entry);
  }
  entries_.push_back(last);
}

void LegendPainter::LayOutCategories(const QSizeF& room) {
  const Float64 line = std::ceil(metrics_.height());
  const Float64 pitch = line + 4;
  const auto rows = static_cast<std::size_t>(std::max(2.0, room.height() / pitch));
  const std::size_t count = legend_.Categories.size();
  QPointF at;
  for (std::size_t i = 0; i < count; ++i) {
    const bool isRest = !isLying_ && i + 1 == rows && count > rows;
    const Category& category = legend_.Categories[i];
    const QString text = isRest ? QString("and %1 more").arg(count - i)
                                : metrics_.elidedText(category.Name, Qt::ElideRight, 12 * line);
    const Float64 width = std::ceil(metrics_.horizontalAdvance(text));
    if (isLying_ && at.x() > 0 && at.x() + line + width > 1.4 * room.width()) at = {0, at.y() + pitch};
    const QRectF place(at.x() + (isLying_ || isLeft_ ? line + 6 : -6 - width), at.y(), width, line);
    entries_.push_back(
        {text, place, {}, {at, QSizeF(line, line)}, isRest ? QColor(Qt::transparent) : category.Color});
    at += isLying_ ? QPointF(2 * line + 6 + width, 0) : QPointF(0, pitch);
    if (isRest) break;
  }
}

void LegendPainter::LayOutTitle(const QSizeF& room) {
  const QFontMetricsF bold(MakeLegendTitleFont(writer_.Painter.font()));
  // Short enough for the margin beside framed data, but it breaks only between words.
  const Float64 width =
      isLying_ ? room.width() : std::max({body_.width(), 5 * bold.height(), 0.24 * room.width()});
  heading_ = bold.elidedText(legend_.GetHeading(), Qt::ElideMiddle, 3.5 * width);
  titleFlags_ = int{Qt::TextWordWrap} | int{isLying_  ? Qt::AlignHCenter
                                            : isLeft_ ? Qt::AlignLeft
                                                      : Qt::AlignRight};
  const QSizeF size = bold.boundingRect(QRectF(0, 0, width, 0), titleFlags_, heading_).size();
  title_ = {0, 0, std::ceil(size.width()) + 1, std::ceil(size.height())};
  title_.moveBottom(std::floor(body_.top()) - 6);
  title_.moveLeft(isLying_  ? body_.center().x() - title_.width() / 2
                  : isLeft_ ? body_.left()
                            : body_.right() - title_.width());
}

void LegendPainter::PaintBar() const {
  const Range& range = legend_.Spread.Values;
  if (!range.IsNonEmpty() || bar_.isEmpty()) return;
  const int count = legend_.Map.Bands > 0 ? legend_.Map.Bands : 256;
  QImage strip(isLying_ ? count : 1, isLying_ ? 1 : count, QImage::Format_RGB32);
  for (int i = 0; i < count; ++i) {
    strip.setPixelColor(isLying_ ? QPoint(i, 0) : QPoint(0, count - 1 - i),
                        legend_.Map.ColorAt(range.Length() > 0 ? i / (count - 1.0) : 0.5));
  }
  writer_.Painter.drawImage(bar_, strip);
}

void LegendPainter::Paint(const QPointF& topLeft) const {
  QPainter& painter = writer_.Painter;
  painter.save();
  painter.translate((topLeft - body_.united(title_).topLeft()).toPoint());
  writer_.PaintPlates({body_, title_});
  PaintBar();
  for (const Entry& entry : entries_) {
    writer_.Write(entry.Text, entry.Place, Qt::AlignCenter);
    if (!entry.Line.isNull()) painter.drawLine(entry.Line);
    if (entry.Color.isValid()) painter.fillRect(entry.Patch, entry.Color);
  }
  painter.setFont(MakeLegendTitleFont(painter.font()));
  writer_.Write(heading_, title_, titleFlags_);
  painter.restore();
}

}  // namespace vizlet::gui
