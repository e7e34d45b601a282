#pragma once

#include <deque>
#include <iostream>

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QSlider>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#include <vtkGenericOpenGLRenderWindow.h>

#include "gui/MainWindow.h"
#include "gui/commands/Files.h"
#include "gui/document/Edits.h"
#include "gui/render/Application.h"
#include "gui/view/View.h"

namespace vizlet::test {

/// Qt for a program that drives windows, with settings of its own that end with it.
class Desktop {
public:
  Desktop() {
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
      qputenv(variable, home_.path().toUtf8());
    // Qt's own dialogs are the ones that a test can reach.
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    application_ = gui::StartApplication([](const std::string& cause) {
      std::cerr << cause << "; run this under xvfb-run\n";
      std::_Exit(1);
    });
  }

private:
  QTemporaryDir home_;
  std::unique_ptr<QApplication> application_;
};

/// The real window over a real engine, worked with Qt's test events. What cannot be done throws.
class WindowDriver {
public:
  /// Without a size, the window has its own.
  explicit WindowDriver(std::vector<std::string> plugins, const QSize& size = {})
      : Work({std::move(plugins), VIZLET_PROGRAMS}), Shown(Work) {
    if (size.isValid()) Shown.resize(size);
    Shown.show();
    if (!QTest::qWaitForWindowExposed(&Shown, 120000)) throw std::runtime_error("the window does not show");
    QObject::connect(&watch_, &QTimer::timeout, &Shown, [this] { AnswerDialog(); });
    watch_.start(5);
    Settle();
  }

  /// Runs events until `holds`. The limit is only there to end a test that has failed.
  static void Await(const std::function<bool()>& holds) {
    QTimer tick;
    tick.start(5);
    for (const QDeadlineTimer limit(240000); !holds();
         QApplication::processEvents(QEventLoop::WaitForMoreEvents)) {
      if (limit.hasExpired()) throw std::runtime_error("what was awaited does not happen");
    }
  }
  /// Waits until the engine is idle and the window shows all of it.
  void Settle() {
    Await([&] {
      if (!Work.IsSettled()) return false;
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
      QCoreApplication::processEvents();
      return Work.IsSettled();
    });
  }

  /// The window goes on with all but painting, which software is slow at.
  void StopDrawing() {
    vtkGenericOpenGLRenderWindow::SafeDownCast(Shown.GetView().renderWindow())->SetReadyForRendering(false);
    Shown.setUpdatesEnabled(false);
  }

  /// Starts with this chain, as the command line does.
  void Start(const std::string& file, const std::vector<pipeline::Step>& steps = {}) {
    pipeline::Graph graph;
    gui::AppendChain(graph, file, steps);
    Work.GetDocument().Reset(graph, {});
    Settle();
  }

  /// By object name, or a button by its text.
  template <typename Widget>
  Widget& Find(const QString& name, const QWidget* within = nullptr) const {
    for (Widget* widget : (within != nullptr ? within : &Shown)->findChildren<Widget*>()) {
      if (widget->objectName() == name ||
          (std::derived_from<Widget, QAbstractButton> && widget->property("text") == name))
        return *widget;
    }
    throw std::runtime_error("no widget " + name.toStdString());
  }

  /// Picks a menu's item.
  void Command(const QString& text) {
    const QList<QAction*> actions = Shown.findChildren<QAction*>();
    const auto found = std::find_if(actions.begin(), actions.end(), [&](QAction* action) {
      return action->text().remove('&') == text && action->isEnabled();
    });
    if (found == actions.end()) throw std::runtime_error("no enabled command " + text.toStdString());
    (*found)->trigger();
    Settle();
  }
  /// Types a shortcut, with the focus in a widget if one is given.
  void Press(const char* keys, QWidget* focus = nullptr) {
    PressWithoutSettling(keys, focus);
    Settle();
  }
  /// For what keeps the window busy, as playing does.
  void PressWithoutSettling(const char* keys, QWidget* focus = nullptr) {
    Shown.activateWindow();
    Await([&] { return Shown.isActiveWindow() && QGuiApplication::focusWindow() == Shown.windowHandle(); });
    if (focus != nullptr) focus->setFocus();
    QTest::keySequence(focus != nullptr ? focus : &Shown, QKeySequence(keys));
  }
  void Click(const QString& button) {
    auto& found = Find<QAbstractButton>(button);
    QTest::mouseClick(&found, Qt::LeftButton, {}, {8, found.height() / 2});
    Settle();
  }
  static void TypeInto(QLineEdit& line, const QString& text) {
    line.selectAll();
    QTest::keyClick(&line, Qt::Key_Backspace);
    QTest::keyClicks(&line, text);
    QTest::keyClick(&line, Qt::Key_Return);
  }
  void Type(const QString& name, const QString& text) {
    TypeInto(Find<QLineEdit>(name), text);
    Settle();
  }
  void Choose(const QString& name, const QString& item) {
    auto& box = Find<QComboBox>(name);
    const int wanted = box.findText(item);
    if (wanted < 0) throw std::runtime_error("no item " + item.toStdString());
    box.setCurrentIndex(wanted + (wanted > 0 ? -1 : 1));
    QTest::keyClick(&box, wanted > 0 ? Qt::Key_Down : Qt::Key_Up);
    Settle();
  }
  /// Through the palette, without waiting for the result.
  void StartFilter(const QString& search) {
    Command("Add a filter…");
    TypeInto(Find<QLineEdit>("filter search"), search);
  }
  void AddFilter(const QString& search) {
    StartFilter(search);
    Settle();
  }
  /// Moves the mouse with its left button held.
  static void MoveMouse(QWidget& widget, const QPoint& to) {
    QMouseEvent move(QEvent::MouseMove, QPointF(to), QPointF(widget.mapToGlobal(to)), Qt::NoButton,
                     Qt::LeftButton, {});
    QApplication::sendEvent(&widget, &move);
  }
  /// In three moves, each of which is run.
  void Drag(QWidget& widget, const QPoint& from, const QPoint& to) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    for (int step = 1; step <= 3; ++step) {
      MoveMouse(widget, from + (to - from) * step / 3);
      Settle();
    }
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
    Settle();
  }

  /// Says what is done with the next modal dialog, after those already expected.
  void Expect(std::function<void(QWidget& dialog)> answer) { answers_.push_back(std::move(answer)); }
  void ExpectFileDialog(const std::string& path) {
    Expect([this, path](QWidget& dialog) {
      auto& name = Find<QLineEdit>("fileNameEdit", &dialog);
      name.setText(QString::fromStdString(path));
      QMetaObject::invokeMethod(&dialog, "accept");
    });
  }
  void ExpectButton(const QString& text) {
    Expect([this, text](QWidget& dialog) {
      QTest::mouseClick(&Find<QAbstractButton>(text, &dialog), Qt::LeftButton);
    });
  }
  bool IsExpecting() const { return !answers_.empty(); }

  gui::Session Work;
  gui::MainWindow Shown;

private:
  void AnswerDialog() {
    QWidget* dialog = QApplication::activeModalWidget();
    if (dialog == nullptr || answers_.empty()) return;
    const auto answer = answers_.front();
    answers_.pop_front();
    answer(*dialog);
  }

  QTimer watch_;
  std::deque<std::function<void(QWidget&)>> answers_;
};

}  // namespace vizlet::test
