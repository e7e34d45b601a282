#include "gui/look/Text.h"

#include <algorithm>
#include <cmath>

#include <QFile>
#include <QGraphicsOpacityEffect>
#include <QLabel>
#include <QLocale>

namespace vizlet::gui {

std::string FromQtPath(const QString& path) { return QFile::encodeName(path).toStdString(); }

QString ToQtPath(const std::string& path) { return QFile::decodeName(path.c_str()); }

QString PlainToolTip(const std::string& text) {
  if (text.empty()) return {};
  return "<p style='white-space: pre-wrap'>" + ToQt(text).toHtmlEscaped() + "</p>";
}

QString PlainMenuText(QString text) { return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' '); }

QLabel* MakePlainLabel(const std::string& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(ToQt(text));
  return label;
}

QLabel* MakeParagraph(const std::string& text) {
  QLabel* label = MakePlainLabel(text);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  return label;
}

QLabel* MakeHint(const std::string& text) {
  QLabel* label = MakeParagraph(text);
  // Not by the palette's colour for placeholders, which Qt 5 leaves without a brush.
  auto* faint = new QGraphicsOpacityEffect(label);
  faint->setOpacity(0.65);
  label->setGraphicsEffect(faint);
  return label;
}

QLabel* MakeHeading(const std::string& text) {
  QLabel* label = MakeParagraph(text);
  QFont bold = label->font();
  bold.setBold(true);
  label->setFont(bold);
  label->setContentsMargins(0, 6, 0, 0);
  return label;
}

std::string FileNameOf(const std::string& path) { return path.substr(path.rfind('/') + 1); }

QString WriteCount(Id count) { return QLocale(QLocale::English).toString(static_cast<qlonglong>(count)); }

QString WriteCount(Id count, const QString& noun) {
  return WriteCount(count) + ' ' + noun + (count == 1 ? "" : "s");
}

int CountDigits(const Range& range) {
  if (range.Length() == 0) return 6;
  const Float64 largest = std::max(-range.Min, range.Max);
  return static_cast<int>(std::clamp(3 + std::ceil(std::log10(largest / range.Length())), 4.0, 17.0));
}

QString WriteRange(const Range& range) {
  if (!range.IsNonEmpty()) return "no finite value";
  const auto write = [&](Float64 value) {
    const QString text = QString::number(value + 0.0, 'g', std::max(6, CountDigits(range)));
    return text.contains('e') ? QString::number(value, 'g', CountDigits(range)) : text;
  };
  return range.Length() == 0 ? write(range.Min) : write(range.Min) + " to " + write(range.Max);
}

QString WriteNumber(Float64 value, const Range& range) {
  const int whole =
      std::abs(value) >= 1 && std::abs(value) < 1e9 ? static_cast<int>(std::log10(std::abs(value))) + 1 : 0;
  // A range that is only rounding needs no more digits.
  const int telling = range.Length() > 1e-11 * std::abs(range.Max) ? CountDigits(range) + 1 : 0;
  return QString::number(value + 0.0, 'g', std::clamp(std::max(whole, telling), 6, 10));
}

QString WriteTimeOfStep(const std::vector<Float64>& times, std::size_t step) {
  Float64 gap = times.size() > 1 ? times.back() - times.front() : 1e-3 * std::abs(times.front());
  for (std::size_t i = 1; i < times.size(); ++i) gap = std::min(gap, times[i] - times[i - 1]);
  for (int decimals = 0; decimals <= 7 && std::abs(times.back()) < 1e12; ++decimals) {
    const Float64 unit = std::pow(10, -decimals);
    if (std::ranges::all_of(times,
                            [&](Float64 time) { return std::abs(std::remainder(time, unit)) <= gap / 100; }))
      return QString::number(times[step] + 0.0, 'f', decimals);
  }
  return QString::number(times[step], 'g', 9);
}

std::string WriteRounded(Float64 value, Float64 span) {
  const Float64 unit = std::pow(10, std::floor(std::log10(span)) - 3);
  if (std::isnormal(unit)) value = std::round(value / unit) * unit;
  return QString::number(value + 0.0, 'g', 15).toStdString();
}

}  // namespace vizlet::gui
