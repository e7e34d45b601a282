#pragma once

#include <string>

#include <QLabel>
#include <QString>

namespace vizlet::gui {

/// Reads UTF-8.
inline QString ToQt(const std::string& text) { return QString::fromStdString(text); }

/// A tooltip that shows `text` as it is; Qt would take a bare one for markup if it looked like it.
inline QString PlainToolTip(const std::string& text) { return "<p>" + ToQt(text).toHtmlEscaped() + "</p>"; }

/// A label that never takes its text for markup.
inline QLabel* MakePlainLabel(const std::string& text = {}) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(ToQt(text));
  return label;
}

}  // namespace vizlet::gui
