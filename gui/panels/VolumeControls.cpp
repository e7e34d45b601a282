#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

#include "gui/document/Edits.h"
#include "gui/look/Text.h"
#include "gui/panels/DisplayRows.h"
#include "gui/view/Positions.h"
#include "gui/view/Volumes.h"

namespace vizlet::gui {
namespace {

/// A volume's opacity along its legend, over the histogram of its values.
class OpacityEditor : public QWidget {
public:
  explicit OpacityEditor(Session& session) : session_(session) {
    setObjectName("opacity curve");
    setFixedHeight(10 * fontMetrics().height());
  }

  void Show(const Layer& layer) {
    const bool hasSameValues = layer.Picture == layer_.Picture && layer.ColorBy == layer_.ColorBy &&
                               layer.Colors.Spread == layer_.Colors.Spread;
    if (layer == layer_) return;
    // Only a volume is held on to, since a picture keeps its memory.
    layer_ = layer.IsVolume() ? layer : Layer();
    curve_ = GetOpacityCurve(layer_);
    if (!hasSameValues) counts_.clear();
    update();
  }

protected:
  void paintEvent(QPaintEvent*) override {
    if (!layer_.IsVolume()) return;
    QPainter painter(this);
    const QRectF plot = GetPlot();
    painter.fillRect(plot, palette().base());
    PaintHistogram(painter, plot);
    PaintScale(painter, plot);
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF line{{ToPixel({0, curve_.front()[1]})}};
    for (const Vec2f_64& point : curve_) line.push_back(ToPixel(point));
    line.push_back(ToPixel({1, curve_.back()[1]}));
    painter.setPen(QPen(palette().text(), 1.5));
    painter.drawPolyline(line);
    for (const Vec2f_64& point : curve_) {
      painter.setBrush(layer_.Colors.Map.ColorAt(point[0]));
      painter.drawEllipse(ToPixel(point), 4.5, 4.5);
    }
  }

  void mousePressEvent(QMouseEvent* event) override {
    if (!layer_.IsVolume()) return;
    const auto distance = [&](const Vec2f_64& point) {
      return QLineF(ToPixel(point), event->pos()).length();
    };
    auto near = std::ranges::min_element(curve_, {}, distance);
    const bool isHit = distance(*near) < 9;
    if (event->button() == Qt::RightButton && isHit && curve_.size() > 2) {
      curve_.erase(near);
      Commit();
    }
    if (event->button() != Qt::LeftButton) return;
    if (!isHit) {
      const Vec2f_64 added = ToPoint(event->pos());
      near = curve_.insert(
          std::ranges::find_if(curve_, [&](const Vec2f_64& point) { return point[0] > added[0]; }), added);
    }
    dragged_ = static_cast<std::size_t>(near - curve_.begin());
    if (!isHit) Commit();
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    if (dragged_ >= curve_.size()) return;
    Vec2f_64 point = ToPoint(event->pos());
    point[0] = std::clamp(point[0], dragged_ > 0 ? curve_[dragged_ - 1][0] : 0,
                          dragged_ + 1 < curve_.size() ? curve_[dragged_ + 1][0] : 1);
    curve_[dragged_] = point;
    Commit();
  }

  void mouseReleaseEvent(QMouseEvent*) override {
    dragged_ = None;
    update();
  }

private:
  static constexpr std::size_t None = std::numeric_limits<std::size_t>::max();

  QRectF GetPlot() const { return QRectF(rect()).adjusted(6, 6, -6, -14 - fontMetrics().height()); }
  QPointF ToPixel(const Vec2f_64& point) const {
    return GetPlot().bottomLeft() + QPointF(point[0] * GetPlot().width(), -point[1] * GetPlot().height());
  }
  Vec2f_64 ToPoint(const QPointF& pixel) const {
    const QPointF from = pixel - GetPlot().bottomLeft();
    const auto share = [](Float64 part) { return std::round(1000 * std::clamp(part, 0.0, 1.0)) / 1000; };
    return {share(from.x() / GetPlot().width()), share(-from.y() / GetPlot().height())};
  }

  void Commit() {
    EditDisplay(session_, layer_.Node, [&](Display& shown) { shown.OpacityCurve = curve_; });
    update();
  }

  /// Its heights are logarithmic, since most of a scan is air.
  void PaintHistogram(QPainter& painter, const QRectF& plot) {
    const Scale& scale = layer_.Colors.Spread;
    const cont::Field* field =
        layer_.Picture->Blocks[0].Data.FindField(layer_.ColorBy.Field, layer_.ColorBy.Place);
    if (field == nullptr) return;
    if (counts_.empty())
      counts_ = CountPositions(*field, layer_.ColorBy.Component, scale.Values, scale.IsLogarithmic, 64);
    QColor shade = palette().text().color();
    shade.setAlpha(56);
    const Float64 most = std::log1p(std::max<Id>(std::ranges::max(counts_), 1));
    const Float64 width = plot.width() / static_cast<Float64>(counts_.size());
    for (int bin = 0; const Id count : counts_) {
      const Float64 height = plot.height() * std::log1p(count) / most;
      painter.fillRect(QRectF(plot.left() + bin++ * width, plot.bottom() - height, width, height), shade);
    }
  }

  /// The map and its ends, between which stands the point that is being dragged.
  void PaintScale(QPainter& painter, const QRectF& plot) const {
    const Legend& legend = layer_.Colors;
    for (int x = 0; x < plot.width(); ++x)
      painter.fillRect(QRectF(plot.left() + x, plot.bottom() + 2, 1, 10),
                       legend.Map.ColorAt(x / plot.width()));
    const QRectF below(plot.left(), plot.bottom() + 13, plot.width(), fontMetrics().height());
    if (!legend.Spread.Values.IsNonEmpty()) return;
    painter.drawText(below, Qt::AlignLeft, legend.Write(legend.Spread.Values.Min));
    painter.drawText(below, Qt::AlignRight, legend.Write(legend.Spread.Values.Max));
    if (dragged_ >= curve_.size()) return;
    const Vec2f_64& point = curve_[dragged_];
    painter.drawText(
        below, Qt::AlignHCenter,
        legend.Write(legend.Spread.ValueAt(point[0])) + ": " + QString::number(point[1], 'f', 2));
  }

  Session& session_;
  Layer layer_;
  std::vector<Vec2f_64> curve_;
  std::vector<Id> counts_;
  std::size_t dragged_ = None;
};

class VolumeControls : public DisplayRows {
public:
  VolumeControls(Session& session, QFormLayout& rows)
      : page_(rows.parentWidget()),
        shading_(MakeDisplayTick("shading", "Lights the volume, so that the surfaces in it have a shape.",
                                 [&session](bool on) {
                                   EditDisplay(session, session.GetSelection(),
                                               [&](Display& shown) { shown.IsShaded = on; });
                                 })),
        curve_(new OpacityEditor(session)),
        reset_(new QPushButton("Reset the curve")),
        hint_(MakeHint()) {
    QObject::connect(reset_, &QPushButton::clicked, reset_, [&session] {
      EditDisplay(session, session.GetSelection(), [](Display& shown) { shown.OpacityCurve.clear(); });
    });
    rows.addRow(shading_, reset_);
    rows.addRow(curve_);
    rows.addRow(hint_);
  }

  void Show(const NodeColors&, const Layer& layer) override {
    page_->setEnabled(layer.IsVolume());
    shading_->setChecked(layer.Shown.IsShaded);
    reset_->setEnabled(!layer.Shown.OpacityCurve.empty());
    curve_->Show(layer);
    curve_->setVisible(layer.IsVolume());
    hint_->setText(layer.IsVolume() ? "The curve is the opacity of each value. Drag a point, click to add "
                                      "one, or right-click to remove one."
                                    : "This applies to a visible node whose style is volume.");
  }

private:
  QWidget* page_;
  QCheckBox* shading_;
  OpacityEditor* curve_;
  QPushButton* reset_;
  QLabel* hint_;
};

}  // namespace

std::unique_ptr<DisplayRows> AddVolumeRows(Session& session, QFormLayout& rows) {
  return std::make_unique<VolumeControls>(session, rows);
}

}  // namespace vizlet::gui
