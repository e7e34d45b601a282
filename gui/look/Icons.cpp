#include "gui/look/Icons.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>

#include "gui/look/Theme.h"

namespace vizlet::gui {
namespace {

/// On a square of 16 units.
QPainterPath Trace(Symbol symbol) {
  QPainterPath path;
  const auto lines = [&](std::initializer_list<QVector<QPointF>> all) {
    for (const QVector<QPointF>& points : all) path.addPolygon(QPolygonF(points));
    return path;
  };
  const auto circle = [&](qreal x, qreal y, qreal radius) { path.addEllipse(QPointF(x, y), radius, radius); };
  const auto mirrored = [](Symbol other) { return QTransform(-1, 0, 0, 1, 16, 0).map(Trace(other)); };
  switch (symbol) {
    case Symbol::Open:
      return lines({{{13, 7},
                     {13, 5},
                     {7.5, 5},
                     {6, 3},
                     {1.5, 3},
                     {1.5, 13},
                     {12.5, 13},
                     {15, 7},
                     {4, 7},
                     {1.5, 13}}});
    case Symbol::Save:
      return lines({{{2, 2}, {11.5, 2}, {14, 4.5}, {14, 14}, {2, 14}, {2, 2}},
                    {{5, 2}, {5, 5.5}, {10, 5.5}, {10, 2}},
                    {{4.5, 14}, {4.5, 9}, {11.5, 9}, {11.5, 14}}});
    case Symbol::Undo:
      path.moveTo(2.5, 6);
      path.arcTo(6.5, 6, 7, 7, 90, -180);
      path.lineTo(6, 13);
      return lines({{{5.5, 3}, {2.5, 6}, {5.5, 9}}});
    case Symbol::Redo:
      return mirrored(Symbol::Undo);
    case Symbol::Add:
      return lines({{{8, 3}, {8, 13}}, {{3, 8}, {13, 8}}});
    case Symbol::Remove:
      return lines({{{2.5, 4.5}, {13.5, 4.5}},
                    {{4, 4.5}, {4.7, 14}, {11.3, 14}, {12, 4.5}},
                    {{6, 4.5}, {6, 2}, {10, 2}, {10, 4.5}}});
    case Symbol::Frame:
      circle(8, 8, 2);
      return lines({{{2, 5.5}, {2, 2}, {5.5, 2}},
                    {{10.5, 2}, {14, 2}, {14, 5.5}},
                    {{14, 10.5}, {14, 14}, {10.5, 14}},
                    {{5.5, 14}, {2, 14}, {2, 10.5}}});
    case Symbol::Cube:
      return lines({{{8, 1.5}, {14, 4.5}, {14, 11.5}, {8, 14.5}, {2, 11.5}, {2, 4.5}, {8, 1.5}},
                    {{2, 4.5}, {8, 7.5}, {14, 4.5}},
                    {{8, 7.5}, {8, 14.5}}});
    case Symbol::Camera:
      circle(8, 8.7, 2.4);
      return lines({{{1.5, 4.5},
                     {4.7, 4.5},
                     {6, 2.5},
                     {10, 2.5},
                     {11.3, 4.5},
                     {14.5, 4.5},
                     {14.5, 13},
                     {1.5, 13},
                     {1.5, 4.5}}});
    case Symbol::Pick:
      circle(8, 8, 4.5);
      return lines({{{8, 1}, {8, 5.5}}, {{8, 10.5}, {8, 15}}, {{1, 8}, {5.5, 8}}, {{10.5, 8}, {15, 8}}});
    case Symbol::PickCell:
      circle(8, 9.5, 0.7);
      return lines({{{2, 13.5}, {6.5, 2}, {14.5, 12}, {2, 13.5}}});
    case Symbol::Shown:
      path.moveTo(1.5, 8);
      path.quadTo(8, -0.5, 14.5, 8);
      path.quadTo(8, 16.5, 1.5, 8);
      circle(8, 8, 1.8);
      return path;
    case Symbol::Hidden:
      path.moveTo(2, 7);
      path.quadTo(8, 13.5, 14, 7);
      return lines({{{4.5, 9.3}, {3.3, 11.3}}, {{8, 10.3}, {8, 12.7}}, {{11.5, 9.3}, {12.7, 11.3}}});
    case Symbol::Failed:
      return lines(
          {{{8, 2}, {14.5, 13.5}, {1.5, 13.5}, {8, 2}}, {{8, 6.3}, {8, 9.3}}, {{8, 11.4}, {8, 11.5}}});
    case Symbol::Waiting:
      circle(8, 8, 5.5);
      return lines({{{8, 5}, {8, 8}, {10.3, 9.5}}});
    case Symbol::Play:
      return lines({{{4.5, 3}, {13, 8}, {4.5, 13}, {4.5, 3}}});
    case Symbol::Pause:
      return lines({{{5.5, 3}, {5.5, 13}}, {{10.5, 3}, {10.5, 13}}});
    case Symbol::Previous:
      return mirrored(Symbol::Next);
    case Symbol::Next:
      return lines({{{4, 4}, {9, 8}, {4, 12}}, {{12, 4}, {12, 12}}});
    case Symbol::More:
      return lines({{{5, 6.5}, {8, 9.5}, {11, 6.5}}});
  }
  return path;
}

class SymbolEngine : public QIconEngine {
public:
  explicit SymbolEngine(Symbol symbol) : symbol_(symbol) {}

  QIconEngine* clone() const override { return new SymbolEngine(symbol_); }

  void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State) override {
    QColor ink = QApplication::palette().color(QPalette::Text);
    if (symbol_ == Symbol::Failed) ink = GetErrorColor();
    if (mode == QIcon::Selected) ink = QApplication::palette().color(QPalette::HighlightedText);
    if (mode == QIcon::Disabled || symbol_ == Symbol::Hidden) ink.setAlpha(100);
    const qreal side = std::min(place.width(), place.height());
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(QRectF(place).center() - QPointF(side, side) / 2);
    painter->scale(side / 16, side / 16);
    painter->strokePath(Trace(symbol_), QPen(ink, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    return picture;
  }

private:
  Symbol symbol_;
};

}  // namespace

QIcon MakeIcon(Symbol symbol) { return QIcon(new SymbolEngine(symbol)); }

}  // namespace vizlet::gui
