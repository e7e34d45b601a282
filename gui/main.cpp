#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include <unistd.h>

#include <vizlet/pipeline/SavedGraph.h>

#include "converters/Series.h"
#include "gui/MainWindow.h"
#include "gui/commands/Files.h"
#include "gui/document/Edits.h"
#include "gui/render/Application.h"
#include "gui/render/Picture.h"
#include "gui/render/Render.h"
#include "gui/render/VirtualDisplay.h"
#include "program/Console.h"
#include "program/Crash.h"
#include "program/Process.h"
#include "program/RenderCommand.h"
#include "program/WindowCommand.h"

namespace vizlet::gui {
namespace {

constexpr const char* WantsVirtualDisplay = "VIZLET_ON_VIRTUAL_DISPLAY";

/// A screenshot needs no screen, so the program starts again, once, on a virtual one.
[[noreturn]] void DoWithoutDisplay(const cli::Invocation& invocation, const std::string& cause) {
  if (std::getenv(WantsVirtualDisplay) != nullptr) RefuseVirtualDisplay(cause);
  if (invocation.Has("--screenshot")) {
    setenv(WantsVirtualDisplay, "1", 1);
    std::vector<std::string> words = invocation.GetWords();
    words.insert(words.begin(), cli::GetProgramPath());
    cli::ReplaceProcess(words);
  }
  cli::Tell("error", "cannot open a window: " + cause +
                         "; set DISPLAY, or save a picture with `vizlet render` or --screenshot");
  std::_Exit(1);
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
  Graph graph = isPipeline ? ReadDocument(file) : Graph();
  AppendChain(graph, isPipeline ? "" : file, invocation.GetSteps());
  if (const std::optional<Float64> time = GetAskedTime(invocation)) graph.Time = time;

  std::optional<VirtualDisplay> display;
  if (std::getenv(WantsVirtualDisplay) != nullptr) display.emplace();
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
  using namespace vizlet;
  cli::Command program{.Name = "vizlet",
                       .Summary = "The commands of vizlet that draw.",
                       .Subcommands = {cli::DescribeWindowCommand(), cli::DescribeRenderCommand()}};
  program.Subcommands[0].Run = gui::ShowWindow;
  program.Subcommands[1].Run = gui::Render;
  for (cli::Command& command : program.Subcommands) command.Options.push_back(cli::TimeOption);
  return cli::RunProgram(program, argc, argv);
}
