#include "gui/look/Theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace vizlet::gui {
namespace {

QPalette MakePalette(bool dark) {
  const auto choose = [&](QRgb ifLight, QRgb ifDark) { return QColor(dark ? ifDark : ifLight); };
  QPalette palette(choose(0xf4f5f7, 0x3a3e47), choose(0xeff0f3, 0x2b2e35));
  const QColor ink = choose(0x1d2026, 0xe2e5eb);
  const QColor faint = choose(0x767c88, 0x8e94a0);
  for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, ink);
    palette.setColor(QPalette::Disabled, role, faint);
  }
  palette.setColor(QPalette::Base, choose(0xffffff, 0x202329));
  palette.setColor(QPalette::AlternateBase, choose(0xf5f6f8, 0x26292f));
  palette.setColor(QPalette::ToolTipBase, choose(0xffffff, 0x3a3e47));
  palette.setColor(QPalette::ToolTipText, ink);
  palette.setColor(QPalette::PlaceholderText, faint);
  palette.setColor(QPalette::Highlight, choose(0x2f6fce, 0x3872c4));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Disabled, QPalette::Highlight, faint);
  return palette;
}

/// Fusion draws frames darker than the window, where on a dark one an empty box could not be seen.
class FramedFusion : public QProxyStyle {
public:
  static constexpr const char* Name = "framed fusion";

  FramedFusion() : QProxyStyle("fusion") { setObjectName(Name); }

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    const bool isFrame = element == PE_IndicatorCheckBox ||
                         (element == PE_FrameLineEdit && !option->state.testFlag(State_HasFocus));
    if (!isFrame || !IsThemeDark()) return;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(element == PE_IndicatorCheckBox ? QColor(0x7d8390) : QColor(0x474c57));
    painter->setBrush(Qt::NoBrush);
    painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
    painter->restore();
  }
};

}  // namespace

void ApplyTheme(Theme theme) {
  static const QString systemStyle = QApplication::style()->objectName();
  static const QPalette systemPalette = QApplication::palette();
  // Other styles paint with the desktop's colours whatever the palette says.
  const QString style = QApplication::style()->objectName();
  if (theme == Theme::System && style != systemStyle) QApplication::setStyle(systemStyle);
  if (theme != Theme::System && style != FramedFusion::Name) QApplication::setStyle(new FramedFusion);
  QApplication::setPalette(theme == Theme::System ? systemPalette : MakePalette(theme == Theme::Dark));
  QToolTip::setPalette(QApplication::palette());
}

bool IsThemeDark() { return QApplication::palette().color(QPalette::Window).lightness() < 128; }

QColor GetErrorColor() { return IsThemeDark() ? QColor(0xff8f87) : QColor(0xc0281e); }

QColor GetFaintColor() { return IsThemeDark() ? QColor(0x9aa0ac) : QColor(0x666c78); }

}  // namespace vizlet::gui
