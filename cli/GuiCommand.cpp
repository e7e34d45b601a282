#include <filesystem>

#include "cli/Commands.h"
#include "cli/program/Process.h"
#include "cli/program/WindowCommand.h"

namespace vizlet::cli {
namespace {

/// The window is a program of its own, so that the other commands need neither Qt nor OpenGL.
void StartWindow(const Invocation& invocation) {
  // Checked here, since the window's own process loads no plugin.
  if (!invocation.GetSteps().empty() || invocation.Has("--plugin"))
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
