#pragma once

#include <QLabel>
#include <QMessageBox>
#include <QTreeWidget>

#include "cli/Program.h"
#include "support/WindowDriver.h"

namespace vizlet::test {

/// The share of a picture that is not the dark grey of the background, leaving out the legend and the axes.
inline double CoveredShare(const QImage& picture) {
  int covered = 0;
  int all = 0;
  for (int y = 0; y < picture.height(); y += 4) {
    for (int x = 90; x < picture.width() - 100; x += 4, ++all)
      covered += picture.pixelColor(x, y).value() > 66 ? 1 : 0;
  }
  return static_cast<double>(covered) / all;
}

/// The place on the colour map that has this colour, or -1 if none has.
inline double PlaceOnMap(const QColor& color, const gui::ColorMap& map = gui::FindColorMap({})) {
  for (int step = 0; step <= 255; ++step) {
    const Vec3f_64 mapped = map.At(step / 255.0) * 255.0;
    if (std::abs(mapped[0] - color.red()) + std::abs(mapped[1] - color.green()) +
            std::abs(mapped[2] - color.blue()) <
        4)
      return step / 255.0;
  }
  return -1;
}

/// Keeps what a window stores in the test's own folder.
class WindowHome : public ProgramTest {
protected:
  WindowHome() {
    qputenv("XDG_CONFIG_HOME", PathOf("config").c_str());
    qputenv("XDG_DATA_HOME", PathOf("").c_str());
  }
  ~WindowHome() override {
    qputenv("XDG_CONFIG_HOME", config_);
    qputenv("XDG_DATA_HOME", data_);
  }

private:
  QByteArray config_ = qgetenv("XDG_CONFIG_HOME");
  QByteArray data_ = qgetenv("XDG_DATA_HOME");
};

/// A window with the built-in plugins, the probes and the hazards.
class Window : public WindowHome, public WindowDriver {
protected:
  Window() : WindowDriver({VIZLET_PROBES, VIZLET_HAZARDS}, {1220, 700}) {
    // Small, since software draws it, and of one size whatever comes and goes around it.
    GetView().setFixedSize(560, 420);
    Settle();
  }
  void TearDown() override { EXPECT_FALSE(IsExpecting()) << "a dialog did not come"; }

  void Open(const std::string& name, const std::vector<pipeline::Step>& steps = {}) {
    Start(name.empty() ? "" : PathOf(name), steps);
  }

  /// Waits until the watched plugin's build `shows`, or has failed.
  void AwaitBuild(const std::function<bool()>& shows) {
    Await([&] {
      return shows() || Work.GetState().Watched.at(0).Last == engine::WatchedFolder::Build::Failed;
    });
    Settle();
  }

  gui::View& GetView() { return Shown.GetView(); }
  const engine::NodeState& GetSelected() { return Work.GetNodeState(Work.GetSelection()); }
  /// The value that the selected filter ran with.
  std::string Used(const std::string& parameter) { return GetSelected().Report.Values.at(parameter); }
  std::string TextOf(const QString& line) { return Find<QLineEdit>(line).text().toStdString(); }
  /// Empty while the strip of messages is hidden.
  std::string Messages() {
    const auto& label = Find<QLabel>("messages");
    return label.isVisible() ? label.text().toStdString() : "";
  }
  /// Waits for a message box, and closes it.
  std::string ReadMessageBox() {
    Await([] { return qobject_cast<QMessageBox*>(QApplication::activeModalWidget()) != nullptr; });
    auto& box = static_cast<QMessageBox&>(*QApplication::activeModalWidget());
    EXPECT_EQ(box.textFormat(), Qt::PlainText);
    std::string text = box.text().toStdString();
    QTest::keyClick(&box, Qt::Key_Escape);
    Settle();
    return text;
  }
  /// A tree's rows, each indented by its depth and with its cells joined by `=`.
  std::vector<std::string> RowsOf(const QString& tree) {
    std::vector<std::string> rows;
    for (QTreeWidgetItemIterator row(&Find<QTreeWidget>(tree)); *row != nullptr; ++row) {
      QString text = (*row)->text(0) + ((*row)->text(1).isEmpty() ? "" : '=' + (*row)->text(1));
      for (const QTreeWidgetItem* above = (*row)->parent(); above != nullptr; above = above->parent())
        text.prepend(' ');
      rows.push_back(text.toStdString());
    }
    return rows;
  }
  QTreeWidgetItem& FindRow(const QString& tree, const QString& text) {
    const auto found = Find<QTreeWidget>(tree).findItems(text, Qt::MatchRecursive);
    if (found.isEmpty()) throw std::runtime_error("no row " + text.toStdString());
    return *found.front();
  }
  /// Clicks a node's name, or its eye.
  void ClickNode(const QString& name, bool onEye = false) {
    const auto& tree = Find<QTreeWidget>("pipeline");
    const int y = tree.visualItemRect(&FindRow("pipeline", name)).center().y();
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, {onEye ? 12 : tree.width() / 2, y});
    Settle();
  }

  gui::Legend GetLegend() {
    const std::vector<gui::Legend>& legends = GetView().GetAnnotations().Legends;
    return legends.empty() ? gui::Legend{"none", {}} : legends.front();
  }
  Range GetColorRange() { return GetLegend().Spread.Values; }
  /// Of the values that are drawn now, where the legend has those of all time steps.
  Range GetDrawnRange() {
    const gui::Layer& layer = GetView().GetLayers().at(0);
    return layer.Picture->Drawn.FindField(layer.ColorBy.Field)->GetRange();
  }
  /// What the view paints on the screen.
  QImage Picture() { return GetView().grab().toImage(); }
  QImage LoadPicture(const std::string& name) const { return QImage(QString::fromStdString(PathOf(name))); }
  /// At an offset from the middle of the view, in shares of its height.
  QColor ColorAt(double right, double up) {
    const QImage picture = Picture();
    return picture.pixelColor(picture.width() / 2 + qRound(right * picture.height()),
                              qRound((0.5 - up) * picture.height()));
  }
  QPoint PixelOf(const Vec3f_64& point) {
    return GetView().GetProjection().ToPixel(point).value_or(QPointF()).toPoint();
  }
};

}  // namespace vizlet::test
