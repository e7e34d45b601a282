// `gui` and `render`. Both are done by the window's own program, so that the other commands need neither Qt
// nor OpenGL. That loads no plugin, so what needs one is checked here first.
#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/core.h>
#include <unistd.h>

#include <vizlet/pipeline/GraphRunner.h>

#include "cli/Commands.h"
#include "converters/Files.h"
#include "program/NamedGraph.h"
#include "program/Process.h"
#include "program/RenderCommand.h"
#include "program/WholeFile.h"
#include "program/WindowCommand.h"

namespace vizlet::cli {
namespace {

/// The time of the step that `--time-step` names, among those of all the nodes; unset if there are none.
std::optional<Float64> FindTimeOfStep(const Invocation& invocation, const pipeline::Graph& graph) {
  const plugin::Registry& registry = invocation.GetRegistry();
  pipeline::GraphRunner runner(registry, std::bind_front(converters::OpenShares, std::cref(registry)));
  runner.SetGraph(graph);
  std::set<Float64> times;
  for (const pipeline::Node& node : graph.Nodes)
    std::ranges::copy(runner.GetTimes(node.Id), std::inserter(times, times.end()));
  const Int64 step = invocation.GetInteger("--time-step", 0, 0, std::max<Int64>(std::ssize(times) - 1, 0));
  return times.empty() ? std::nullopt : std::optional(*std::next(times.begin(), step));
}

[[noreturn]] void HandOver(const Invocation& invocation, const std::optional<Float64>& time) {
  const std::string program = std::filesystem::path(GetProgramPath()).replace_filename("vizlet-gui");
  std::vector<std::string> words = invocation.GetWords();
  if (time) words.insert(words.begin() + 1, fmt::format("{}={}", TimeOption.Names, *time));
  words.insert(words.begin(), program);
  const std::string cause = ReplaceProcess(words);
  throw cont::ErrorFile("cannot start the window's program " + program + ": " + cause);
}

void StartWindow(const Invocation& invocation) {
  // The window builds a plugin's source folder, whose filters may not exist until then.
  const auto isSource = [](const std::string& path) {
    return access((path + "/CMakeLists.txt").c_str(), F_OK) == 0;
  };
  const bool builds =
      !invocation.Has("--screenshot") && std::ranges::any_of(invocation.GetAll("--plugin"), isSource);
  if (!builds && (!invocation.GetSteps().empty() || invocation.Has("--plugin")))
    pipeline::CheckSteps(invocation.GetRegistry(), invocation.GetSteps(), invocation.Has("FILE"));
  HandOver(invocation,
           invocation.Has("--time-step")
               ? FindTimeOfStep(invocation, MakeNamedGraph(invocation, invocation.GetInput("FILE")))
               : std::nullopt);
}

/// Refuses an output of no known kind, and the flags that its kind has no use for.
void CheckFigureFlags(const Invocation& invocation) {
  const std::string output = invocation.Get("--output");
  const std::optional<FigureKind> kind = FindFigureKind(output);
  if (!kind)
    throw cont::ErrorUsage(
        "cannot write " + output +
        ": the name must end in .png, .svg, .mp4 or .gif; to write data, use `vizlet run`");
  const auto refuse = [&](std::initializer_list<std::string> flags, const char* what) {
    for (const std::string& flag : flags) {
      if (invocation.Has(flag)) throw cont::ErrorUsage(fmt::format("{} is not for {}", flag, what));
    }
  };
  if (kind == FigureKind::Movie) {
    refuse({"--time-step", "--chart"}, "a movie, which shows the views at every time step");
  } else {
    refuse({"--fps"}, "a picture or a chart");
  }
  GetFigureSize(invocation);
  invocation.GetInteger("--fps", UsualFrameRate, 1, MostFrameRate);
}

void StartRendering(const Invocation& invocation) {
  CheckFigureFlags(invocation);
  const std::string path = invocation.GetInput("IN");
  const pipeline::Graph graph = MakeNamedGraph(invocation, path);
  const plugin::Registry& registry = invocation.GetRegistry();
  converters::Inputs spared{.Others = {path, invocation.Get("--map")}};
  for (const pipeline::Node& node : graph.Nodes) {
    if (node.File.empty()) pipeline::CheckSteps(registry, {node.GetStep()}, node.Parent != 0);
    const converters::Inputs inputs = converters::ListInputs(registry, graph, node.Id);
    spared.Others.push_back(inputs.Main);
    spared.Others.insert(spared.Others.end(), inputs.Others.begin(), inputs.Others.end());
  }
  CheckCanWrite(invocation.Get("--output"));
  converters::CheckInputsAreSpared(invocation.Get("--output"), spared);
  HandOver(invocation, invocation.Has("--time-step") ? FindTimeOfStep(invocation, graph) : std::nullopt);
}

}  // namespace

Command GuiCommand() {
  Command command = DescribeWindowCommand();
  command.Run = StartWindow;
  return command;
}

Command RenderCommand() {
  Command command = DescribeRenderCommand();
  command.Run = StartRendering;
  return command;
}

}  // namespace vizlet::cli
