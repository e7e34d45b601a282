#include "gui/charts/ChartFile.h"

#include <algorithm>

#include <QBuffer>
#include <QFileInfo>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <vizlet/core/Text.h>

#include "gui/look/Text.h"
#include "program/WholeFile.h"

namespace vizlet::gui {
namespace {

void PaintFigure(QPaintDevice& page, const Plot& plot, const QSize& size, const QColor& background) {
  const Float64 scale = std::max(1.0, std::min(size.width() / 800.0, size.height() / 500.0));
  QPainter painter(&page);
  QFont font = QGuiApplication::font();
  font.setPixelSize(15);
  // Hinted letters would not keep their measured widths in a scaled picture.
  font.setHintingPreference(QFont::PreferNoHinting);
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  painter.setFont(font);
  painter.scale(scale, scale);
  PaintPlot(painter, plot, QSizeF(size) / scale, background);
}

/// In quotes, and never taken for a formula by a spreadsheet.
std::string QuoteHeading(QString text) {
  if (text.contains(QRegularExpression(R"(^[' ]*[-=+@\t\r])"))) text.prepend('\'');
  return '"' + text.replace('"', "\"\"").toStdString() + '"';
}

/// A column for each curve, after one for its x wherever that differs from the curve's before.
std::string FormatCurves(const Plot& plot) {
  std::vector<const engine::ChartColumn*> columns;
  QStringList headings;
  std::size_t rows = 0;
  for (const Plot::Curve* before = nullptr; const Plot::Curve& curve : plot.Curves) {
    const bool sharesX = before != nullptr && before->X.Name == curve.X.Name &&
                         before->X.Values == curve.X.Values && before->Ends.Values == curve.Ends.Values;
    for (const engine::ChartColumn* column : {&curve.X, &curve.Ends, &curve.Y}) {
      if (column != &curve.Y && (sharesX || column->Name.empty())) continue;
      const QString name = column == &curve.Y ? curve.Name : ToQt(column->Name);
      headings.push_back(ToQt(FindFreeName(
          name.toStdString(), [&](const std::string& tried) { return headings.contains(ToQt(tried)); })));
      columns.push_back(column);
    }
    rows = std::max(rows, curve.Y.Values.size());
    before = &curve;
  }
  std::string text;
  for (const QString& heading : headings) text += (text.empty() ? "" : ",") + QuoteHeading(heading);
  text += '\n';
  for (std::size_t row = 0; row < rows; ++row, text.back() = '\n') {
    for (const engine::ChartColumn* column : columns) {
      if (row < column->Values.size()) {
        const Float64 value = column->Values[row];
        text += column->IsSingle ? FormatNumber(static_cast<Float32>(value)) : FormatNumber(value);
      }
      text += ',';
    }
  }
  return text;
}

}  // namespace

void SavePlot(const Plot& plot, const std::string& path, const QSize& size, const QColor& background) {
  const QString kind = QFileInfo(ToQtPath(path)).suffix().toLower();
  if (kind == "csv") return cli::WriteWholeFile(path, FormatCurves(plot));
  QBuffer bytes;
  if (kind == "svg") {
    QSvgGenerator page;
    page.setOutputDevice(&bytes);
    page.setResolution(96);
    page.setSize(size);
    page.setViewBox(QRect({0, 0}, size));
    page.setTitle("Chart");
    page.setDescription("Made with Vizlet");
    PaintFigure(page, plot, size, background);
  } else if (kind != "png") {
    throw cont::ErrorUsage("cannot write " + path + ": a chart's name must end in .png, .svg or .csv");
  } else {
    QImage picture(size, QImage::Format_RGB32);
    if (!picture.isNull()) PaintFigure(picture, plot, size, background);
    if (!picture.save(&bytes, "png"))
      throw cont::ErrorFile("cannot write " + path + ": there is no memory for a picture of that size");
  }
  cli::WriteWholeFile(path, bytes.data().toStdString());
}

}  // namespace vizlet::gui
