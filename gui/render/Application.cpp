#include "gui/render/Application.h"

#include <array>
#include <clocale>
#include <cstdlib>

#include <QVTKOpenGLNativeWidget.h>
#include <QOpenGLContext>

#include "program/Console.h"

namespace vizlet::gui {
namespace {

std::function<void(const std::string&)> onNoDisplay;
QString startupComplaint;

/// Qt's only way to say that it found no display is a fatal message, after which it aborts.
void CatchStartupMessage(QtMsgType type, const QMessageLogContext&, const QString& message) {
  if (startupComplaint.isEmpty() && type != QtDebugMsg) startupComplaint = message.trimmed();
  if (type == QtFatalMsg) onNoDisplay(startupComplaint.toStdString());
}

}  // namespace

void RefuseVirtualDisplay(const std::string& cause) {
  cli::Tell("error", "cannot draw: " + cause +
                         "; the virtual display needs Mesa's software renderer (Debian's libgl1-mesa-dri)");
  std::_Exit(1);
}

std::unique_ptr<QApplication> StartApplication(std::function<void(const std::string& cause)> withoutDisplay) {
  onNoDisplay = std::move(withoutDisplay);
  QSurfaceFormat::setDefaultFormat(QVTKOpenGLNativeWidget::defaultFormat());
#if QT_VERSION < QT_VERSION_CHECK(6, 0, 0)
  QApplication::setAttribute(Qt::AA_EnableHighDpiScaling);
  QApplication::setAttribute(Qt::AA_UseHighDpiPixmaps);
  QApplication::setAttribute(Qt::AA_DisableWindowContextHelpButton);
#endif
  // Qt gets none of the user's words, some of which it would take for its own options.
  static std::string name = "vizlet";
  static std::array<char*, 2> words{name.data(), nullptr};
  static int count = 1;
  const QtMessageHandler usual = qInstallMessageHandler(CatchStartupMessage);
  auto application = std::make_unique<QApplication>(count, words.data());
  QApplication::setDesktopFileName("vizlet");
  if (QOpenGLContext context; !context.create() || context.format().version() < qMakePair(3, 2))
    onNoDisplay("the display has no OpenGL 3.2");
  qInstallMessageHandler(usual);

  // Qt has just set the user's locale, under which VTK would misread numbers in files.
  std::setlocale(LC_NUMERIC, "C");
  QLocale classic = QLocale::c();
  classic.setNumberOptions(QLocale::DefaultNumberOptions);
  QLocale::setDefault(classic);
  return application;
}

}  // namespace vizlet::gui
