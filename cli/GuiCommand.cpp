#include <algorithm>
#include <filesystem>

#include <unistd.h>

#include "cli/Commands.h"
#include "program/Process.h"
#include "program/WindowCommand.h"

namespace vizlet::cli {
namespace {

/// The window is a program of its own, so that the other commands need neither Qt nor OpenGL.
void StartWindow(const Invocation& invocation) {
  // The window builds a plugin's source folder, whose filters may not exist until then.
  const auto isSource = [](const std::string& path) {
    return access((path + "/CMakeLists.txt").c_str(), F_OK) == 0;
  };
  const bool builds =
      !invocation.Has("--screenshot") && std::ranges::any_of(invocation.GetAll("--plugin"), isSource);
  // Checked here, since the window's own process loads no plugin.
  if (!builds && (!invocation.GetSteps().empty() || invocation.Has("--plugin")))
    pipeline::CheckSteps(invocation.GetRegistry(), invocation.GetSteps(), invocation.Has("FILE"));
  const std::string program = std::filesystem::path(GetProgramPath()).replace_filename("vizlet-gui");
  std::vector<std::string> words = invocation.GetWords();
  words.front() = program;
  const std::string cause = ReplaceProcess(words);
  throw cont::ErrorFile("cannot start the window's program " + program + ": " + cause);
}

}  // namespace

Command GuiCommand() {
  Command command = DescribeWindowCommand();
  command.Run = StartWindow;
  return command;
}

}  // namespace vizlet::cli
