#pragma once

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QToolBar>

#include <vizlet/plugin/Loader.h>

#include "cli/Program.h"
#include "converters/Files.h"
#include "gui/MainWindow.h"
#include "gui/engine/ThreadEngine.h"
#include "gui/view/ColorMap.h"
#include "gui/view/View.h"

namespace vizlet::test {

/// The share of a picture that is not the dark grey of the background, leaving out the legend's side.
inline double CoveredShare(const QImage& picture) {
  int covered = 0;
  int all = 0;
  for (int y = 0; y < picture.height(); y += 4) {
    for (int x = 0; x < picture.width() - 100; x += 4, ++all)
      covered += picture.pixelColor(x, y).value() > 66 ? 1 : 0;
  }
  return static_cast<double>(covered) / all;
}

/// The place on the colour map that has this colour, or -1 if none has.
inline double PlaceOnMap(const QColor& color) {
  for (int step = 0; step <= 255; ++step) {
    const Vec3f_64 mapped = gui::MapColor(step / 255.0) * 255.0;
    if (std::abs(mapped[0] - color.red()) + std::abs(mapped[1] - color.green()) +
            std::abs(mapped[2] - color.blue()) <
        4)
      return step / 255.0;
  }
  return -1;
}

/// The real window over a real engine, with the built-in plugins and the probes.
class Window : public ProgramTest {
protected:
  Window() {
    // Small, since software draws it.
    Shown.GetView().setFixedSize(560, 420);
    Shown.resize(900, 500);
    Shown.show();
    EXPECT_TRUE(QTest::qWaitForWindowExposed(&Shown));
  }

  void Settle() {
    EXPECT_TRUE(QTest::qWaitFor([&] { return !Shown.IsBusy(); }, 120000));
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QCoreApplication::processEvents();
  }
  void Open(const std::string& name, const std::vector<pipeline::Step>& steps = {}) {
    Shown.Open(name.empty() ? "" : PathOf(name), steps);
    Settle();
  }

  template <typename Widget>
  Widget& Find(const QString& name) {
    for (QWidget* widget : Shown.findChildren<QWidget*>(name)) {
      if (auto* found = qobject_cast<Widget*>(widget)) return *found;
    }
    throw std::runtime_error("no widget " + name.toStdString());
  }

  /// Clicks a button of the tool bar, or picks an item from one of its menus.
  void Click(const QString& text) {
    auto* bar = Shown.findChild<QToolBar*>();
    for (QAction* action : Shown.findChildren<QAction*>()) {
      if (action->text() != text) continue;
      if (QWidget* button = bar->widgetForAction(action)) {
        QTest::mouseClick(button, Qt::LeftButton);
      } else {
        action->trigger();
      }
      return Settle();
    }
    FAIL() << "no action " << text.toStdString();
  }
  void Type(const QString& name, const QString& text) {
    auto& line = Find<QLineEdit>(name);
    line.selectAll();
    QTest::keyClick(&line, Qt::Key_Backspace);
    QTest::keyClicks(&line, text);
    QTest::keyClick(&line, Qt::Key_Return);
    Settle();
  }
  void Choose(const QString& name, const QString& item) {
    auto& box = Find<QComboBox>(name);
    const int wanted = box.findText(item);
    ASSERT_GE(wanted, 0) << item.toStdString();
    for (int steps = wanted - box.currentIndex(); steps != 0; steps -= steps > 0 ? 1 : -1)
      QTest::keyClick(&box, steps > 0 ? Qt::Key_Down : Qt::Key_Up);
    Settle();
  }

  std::string TextOf(const QString& line) { return Find<QLineEdit>(line).text().toStdString(); }
  /// Empty while the strip of messages is hidden.
  std::string Messages() {
    const auto& label = Find<QLabel>("messages");
    return label.isVisible() ? label.text().toStdString() : "";
  }
  /// The value that the last filter ran with.
  std::string Used(const std::string& parameter) {
    return Shown.GetAnswer().Steps.at(Shown.GetAnswer().Asked.Steps.size() - 1).Report.Values.at(parameter);
  }
  gui::Legend GetLegend() {
    return Shown.GetView().GetOverlay().GetLegend().value_or(gui::Legend{"none", {}});
  }

  /// What the view paints on the screen.
  QImage Picture() { return Shown.GetView().grab().toImage(); }
  /// At an offset from the middle of the view, in shares of its height.
  QColor ColorAt(double right, double up) {
    const QImage picture = Picture();
    return picture.pixelColor(picture.width() / 2 + qRound(right * picture.height()),
                              qRound((0.5 - up) * picture.height()));
  }

  static const plugin::Registry& GetRegistry() {
    static plugin::Registry registry;
    if (registry.GetPlugins().empty()) {
      converters::RegisterFormats(registry);
      registry.Load(plugin::GetBuiltInPluginFolder());
      registry.Load(VIZLET_PROBES);
    }
    return registry;
  }

  gui::ThreadEngine Engine{GetRegistry()};
  gui::MainWindow Shown{Engine};
};

}  // namespace vizlet::test
