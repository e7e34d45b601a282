#include "cli/SavedPipeline.h"

#include <algorithm>

#include <fmt/core.h>

#include <vizlet/pipeline/GraphRunner.h>
#include <vizlet/pipeline/OverTime.h>
#include <vizlet/pipeline/SavedGraph.h>
#include <vizlet/pipeline/Shares.h>

#include "cli/program/Activity.h"
#include "cli/program/Console.h"
#include "cli/program/SameCommand.h"
#include "cli/program/WholeFile.h"
#include "converters/Files.h"

namespace vizlet::cli {
namespace {

/// The pipeline, with its output set, `--input` in place of the file that leads to it, and any `-f` after it.
pipeline::Graph ReadSavedPipeline(const Invocation& invocation) {
  const std::string path = invocation.Get("IN");
  pipeline::Graph graph = pipeline::ReadGraph(path);
  if (graph.Nodes.empty()) throw cont::ErrorFile(fmt::format("the pipeline {} is empty", path));
  if (graph.Output == 0) graph.Output = graph.Nodes.back().Id;
  if (invocation.Has("--input")) {
    const pipeline::NodeId root = graph.GetChain(graph.Output).front().Id;
    *graph.Find(root) = {.Id = root, .Name = invocation.Get("--input"), .File = invocation.Get("--input")};
    if (graph.Find(root)->File.empty()) throw cont::ErrorUsage("--input needs a file's name");
  }
  for (const pipeline::Step& step : invocation.GetSteps())
    graph.Output = graph.Add({.Parent = graph.Output, .Filter = step.Filter, .Values = step.Values});
  return graph;
}

/// Runs every branch, and prints the size of each result.
void TryPipeline(const Invocation& invocation, const pipeline::Graph& graph) {
  const plugin::Registry& registry = invocation.GetRegistry();
  pipeline::GraphRunner runner(registry,
                               [&](const std::string& path) { return converters::OpenFile(registry, path); });
  std::vector<std::vector<std::string>> rows;
  std::map<pipeline::NodeId, std::shared_ptr<const pipeline::NodeResult>> results;
  for (const pipeline::Node& node : graph.Nodes) {
    const Activity activity(node.File.empty() ? "running " + node.Filter : "reading " + node.File);
    results[node.Id] = runner.RunAfter(graph, node, results[node.Parent]);
    const pipeline::StepReport& report = results[node.Id]->Report;
    for (const std::string& note : report.Notes) Tell("note", report.Name + ": " + note);
    rows.push_back({Printable(node.Name), Counted(report.Points, "point"), Counted(report.Cells, "cell"),
                    fmt::format("{:.1f} ms", report.Milliseconds)});
  }
  Print(AlignColumns(rows));
  Tell("note", "nothing was written; name a file with -o");
}

void RunSavedPipeline(const Invocation& invocation, const Command& run) {
  CheckRanksNameSameFiles({invocation.Get("IN")});
  const pipeline::Graph graph = ReadSavedPipeline(invocation);
  if (invocation.Has("--report") &&
      ResolvePath(invocation.Get("--report")) == ResolvePath(invocation.Get("IN")))
    throw cont::ErrorUsage("--report: the report would replace the pipeline; give it a name of its own");
  Invocation::Given given;
  for (const Option& option : run.Options) {
    const std::string key = option.Names.substr(option.Names.rfind(',') + 1);
    if (invocation.Has(key) && key != "IN") given[key] = invocation.GetAll(key);
  }
  if (given.empty()) return pipeline::WorkOnWhole({}, [&](const auto&) { TryPipeline(invocation, graph); });
  if (!given.contains("--output"))
    throw cont::ErrorUsage(given.begin()->first + " needs an output; name one with -o");

  const std::vector<pipeline::Node> chain = graph.GetChain(graph.Output);
  const std::vector<pipeline::Step> steps = pipeline::ListSteps(chain);
  const std::string& file = chain.front().File;
  const plugin::Registry& registry = invocation.GetRegistry();
  if (!file.empty()) given["IN"] = {file};
  if (graph.Time && !file.empty() && !given.contains("--time-step") &&
      !pipeline::TakesAllTimeSteps(registry, steps)) {
    const Activity activity("reading " + file);
    given["--time-step"] = {
        std::to_string(pipeline::FindTimeStep(converters::OpenFile(registry, file).Times, graph.Time))};
  }
  run.Run(invocation.Reword(std::move(given), steps));
}

}  // namespace

Command WithSavedPipelines(Command run) {
  Command both = run;
  std::ranges::find(both.Options, "IN", &Option::Names)->Help =
      "The input, or a saved PIPELINE.json. Leave it out when the first filter is a source.";
  std::ranges::find(both.Options, "-o,--output", &Option::Names)->IsRequired = false;
  both.Options.push_back({"--input", "For a saved pipeline, the file to read in place of its own.", "FILE"});
  both.Examples.emplace_back("vizlet run flame.json --input fire2.vtu -o flame2.vtp");
  both.Run = [run = std::move(run)](const Invocation& invocation) {
    if (pipeline::IsSavedGraph(invocation.Get("IN"))) return RunSavedPipeline(invocation, run);
    if (invocation.Has("--input"))
      throw cont::ErrorUsage("--input is for a saved pipeline; otherwise name the file without it");
    if (!invocation.Has("--output")) throw cont::ErrorUsage("--output is required; see `vizlet run --help`");
    run.Run(invocation);
  };
  return both;
}

}  // namespace vizlet::cli
