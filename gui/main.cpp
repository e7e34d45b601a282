#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include <unistd.h>

#include <vizlet/pipeline/SavedGraph.h>

#include "converters/Series.h"
#include "gui/Application.h"
#include "gui/MainWindow.h"
#include "gui/commands/Files.h"
#include "gui/commands/Picture.h"
#include "gui/document/Edits.h"
#include "gui/panels/Panels.h"
#include "gui/view/View.h"
#include "program/Console.h"
#include "program/Crash.h"
#include "program/Process.h"
#include "program/WindowCommand.h"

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

/// Only the view is made, so the user's settings are neither read nor written.
void TakeScreenshot(Session& session, const std::string& path) {
  const QSize size(1200, 800);
  View view(session);
  view.setFixedSize(size);
  view.show();
  while (!session.IsSettled() || !view.isValid()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  if (!session.GetState().Fatal.empty()) throw cont::Error(session.GetState().Fatal);
  for (const Node& node : session.GetGraph().Nodes) {
    const engine::NodeState& state = session.GetNodeState(node.Id);
    cli::TellAll("note", ListNotes(session, node));
    if (state.Now != engine::Status::Failed) continue;
    if (state.Cause.IsUsage) throw cont::ErrorUsage(state.Cause.Message);
    throw cont::Error(state.Cause.Message);
  }
  if (const QString& caption = view.GetAnnotations().Caption; !caption.isEmpty())
    cli::Tell("note", caption.toStdString());
  SavePicture(view.TakePicture(size * view.devicePixelRatioF(), view.devicePixelRatioF()), path);
}

void ShowWindow(const cli::Invocation& invocation) {
  const std::string file = invocation.GetInput("FILE");
  if (invocation.Has("--screenshot")) CheckPicturePath(invocation.Get("--screenshot"));
  if (converters::IsPattern(file)) {
    converters::ExpandPattern(file);
  } else if (invocation.Has("FILE") && access(file.c_str(), R_OK) != 0) {
    throw cont::ErrorFile("cannot read " + file + ": " + std::strerror(errno));
  }
  const bool isPipeline = pipeline::IsSavedGraph(file);
  Graph graph = isPipeline ? pipeline::ReadGraph(file) : Graph();
  AppendChain(graph, isPipeline ? "" : file, invocation.GetSteps());

  const auto application =
      StartApplication([&](const std::string& cause) { DoWithoutDisplay(invocation, cause); });
  cli::SetCrashContext(file.empty() ? "showing the window" : "showing " + cli::Printable(file));
  Session session({invocation.GetAll("--plugin")});
  const std::string savePath = isPipeline ? GetSavePath(session, file) : "";
  session.GetDocument().Reset(graph, savePath);
  if (invocation.Has("--screenshot")) return TakeScreenshot(session, invocation.Get("--screenshot"));

  if (!savePath.empty() && !invocation.GetSteps().empty()) session.GetDocument().GetHistory().resetClean();
  if (!invocation.GetSteps().empty()) ShowInputIfTable(session, graph.Nodes.back().Id);
  if (!file.empty()) RememberFile(file);
  for (const std::filesystem::path plugin : invocation.GetAll("--plugin")) {
    if (exists(plugin / "CMakeLists.txt")) session.UseEngine().WatchPlugin(plugin);
  }
  MainWindow window(session);
  window.show();
  QMetaObject::invokeMethod(
      &window, [&] { window.GetFiles().OfferRecovery(); }, Qt::QueuedConnection);
  QApplication::exec();
}

}  // namespace
}  // namespace vizlet::gui

int main(int argc, char** argv) {
  vizlet::cli::Command command = vizlet::cli::DescribeWindowCommand();
  command.Name = "vizlet gui";
  command.Run = vizlet::gui::ShowWindow;
  return vizlet::cli::RunProgram(command, argc, argv);
}
