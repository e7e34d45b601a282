#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <unistd.h>

#include "cli/program/Console.h"
#include "cli/program/Crash.h"
#include "cli/program/Process.h"
#include "cli/program/WindowCommand.h"
#include "gui/Application.h"
#include "gui/MainWindow.h"
#include "gui/Picture.h"
#include "gui/engine/ThreadEngine.h"
#include "gui/view/View.h"

namespace vizlet::gui {
namespace {

/// A screenshot needs no screen, so the program starts again, once, on a virtual one.
[[noreturn]] void DoWithoutDisplay(const cli::Invocation& invocation, const std::string& cause) {
  constexpr const char* restarted = "VIZLET_ON_VIRTUAL_DISPLAY";
  std::string advice = "set DISPLAY, or save a picture with --screenshot";
  if (std::getenv(restarted) != nullptr) {
    advice = "the virtual display needs Mesa's software renderer (Debian's libgl1-mesa-dri)";
  } else if (invocation.Has("--screenshot")) {
    setenv(restarted, "1", 1);
    setenv("QT_QPA_PLATFORM", "xcb", 1);
    std::vector<std::string> words{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1000x24",
                                   cli::GetProgramPath()};
    words.insert(words.end(), invocation.GetWords().begin(), invocation.GetWords().end());
    advice = "set DISPLAY, or install xvfb-run (Debian's xvfb and xauth), which did not start: " +
             cli::ReplaceProcess(words);
  }
  cli::Tell("error", "cannot open a window: " + cause + "; " + advice);
  std::_Exit(1);
}

void TakeScreenshot(MainWindow& window, const std::string& path) {
  while (window.IsBusy() || !window.GetView().isValid())
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  const Answer& answer = window.GetAnswer();
  cli::TellAll("note", answer.Notes);
  if (answer.Failed && answer.Failed->IsUsage) throw cont::ErrorUsage(answer.Failed->Message);
  if (answer.Failed) throw cont::Error(answer.Failed->Message);
  if (answer.Surfaces.empty()) cli::Tell("note", window.GetView().GetOverlay().GetCaption().toStdString());
  SavePicture(window.GetView().TakePicture(), path);
}

void ShowWindow(const cli::Invocation& invocation) {
  const plugin::Registry& registry = invocation.GetRegistry();
  const std::string file = invocation.Get("FILE");
  pipeline::CheckSteps(registry, invocation.GetSteps(), !file.empty());
  if (invocation.Has("--screenshot")) CheckPicturePath(invocation.Get("--screenshot"));
  if (invocation.Has("FILE") && access(file.c_str(), R_OK) != 0)
    throw cont::ErrorFile("cannot read " + file + ": " + std::strerror(errno));

  const auto application =
      StartApplication([&](const std::string& cause) { DoWithoutDisplay(invocation, cause); });
  cli::SetCrashContext(file.empty() ? "showing the window" : "showing " + cli::Printable(file));
  ThreadEngine engine(registry);
  MainWindow window(engine);
  if (invocation.Has("--screenshot")) window.GetView().setFixedSize(1200, 800);
  window.show();
  window.Open(file, invocation.GetSteps());
  if (invocation.Has("--screenshot")) return TakeScreenshot(window, invocation.Get("--screenshot"));
  QApplication::exec();
  // A filter cannot be stopped, and nobody is left to see its result.
  if (window.IsBusy()) std::_Exit(0);
}

}  // namespace
}  // namespace vizlet::gui

int main(int argc, char** argv) {
  vizlet::cli::Command command = vizlet::cli::DescribeWindowCommand();
  command.Name = "vizlet gui";
  command.Run = vizlet::gui::ShowWindow;
  return vizlet::cli::RunProgram(command, argc, argv);
}
