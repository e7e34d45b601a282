#include "gui/look/Icons.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include "gui/look/Theme.h"

// Qt's macro works only outside every namespace.
static QSvgRenderer& GetIconSheet() {
  static QSvgRenderer* const sheet = [] {
    Q_INIT_RESOURCE(icons);
    return new QSvgRenderer(QStringLiteral(":/icons.svg"), qApp);
  }();
  return *sheet;
}

namespace vizlet::gui {
namespace {

class SymbolEngine : public QIconEngine {
public:
  explicit SymbolEngine(Symbol symbol) : symbol_(symbol) {}

  QIconEngine* clone() const override { return new SymbolEngine(symbol_); }

  void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(place, pixmap(place.size() * painter->device()->devicePixelRatioF(), mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
    QColor ink = QApplication::palette().color(QPalette::Text);
    if (symbol_ == Symbol::Failed) ink = GetErrorColor();
    if (mode == QIcon::Selected) ink = QApplication::palette().color(QPalette::HighlightedText);
    if (mode == QIcon::Disabled || symbol_ == Symbol::Hidden) ink.setAlpha(100);
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QRect square(QPoint(), QSize(1, 1).scaled(size, Qt::KeepAspectRatio));
    square.moveCenter(picture.rect().center());
    painter.setClipRect(square);
    QSvgRenderer& sheet = GetIconSheet();
    sheet.setViewBox(QRect(16 * static_cast<int>(symbol_), 0, 16, 16));
    sheet.render(&painter, square);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(square, ink);
    return picture;
  }

private:
  Symbol symbol_;
};

}  // namespace

QIcon MakeIcon(Symbol symbol) { return QIcon(new SymbolEngine(symbol)); }

}  // namespace vizlet::gui
