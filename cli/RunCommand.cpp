#include <fmt/format.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>
#include <vizlet/pipeline/SavedGraph.h>
#include <vizlet/pipeline/ranks/Shares.h>

#include "cli/Commands.h"
#include "cli/PrintTable.h"
#include "cli/RunAccount.h"
#include "cli/WriteFlags.h"
#include "converters/Files.h"
#include "program/Console.h"
#include "program/NamedGraph.h"
#include "program/ReadFlags.h"
#include "program/SameCommand.h"
#include "program/WholeFile.h"

namespace vizlet::cli {
namespace {

/// Runs every branch, and prints the size of each result, and then the output if that is a table.
void TryGraph(const plugin::Registry& registry, const pipeline::Graph& graph) {
  pipeline::GraphRunner runner(registry, std::bind_front(converters::OpenShares, std::cref(registry)));
  runner.SetGraph(graph);
  RunAccount account(graph.Nodes, cont::DeviceAdapterTagTBB{});
  std::vector<std::vector<std::string>> rows;
  for (const pipeline::Node& node : graph.Nodes) {
    const pipeline::StepReport report =
        account.While([&] { return runner.Run(node.Id, account.GetWatcher())->Report; });
    rows.push_back({Printable(node.Name), Counted(report.Points, "point"), Counted(report.Cells, "cell"),
                    fmt::format("{:.1f} ms", report.Milliseconds)});
  }
  Print(AlignColumns(rows));
  if (const cont::DataTree output = runner.Run(graph.Output)->Output; HoldsOnlyTables(output)) {
    Print("\n");
    PrintTables(output);
  }
  Tell("note", "nothing was written; name a file with -o");
}

/// Gives the device of the filters. Files are read and written on the host.
cont::DeviceAdapterId ChooseDevice(const Invocation& invocation) {
  const int byDefault = comm::GetNumberOfRanks() > 1 ? comm::detail::CountCoresOfRank() : 0;
  cont::SetThreadCount(static_cast<int>(invocation.GetInteger("--threads", byDefault, 0, 4096)));
  const cont::DeviceAdapterId device = cont::make_DeviceAdapterId(invocation.Get("--device", "threads"));
  cont::RuntimeDeviceTracker& tracker = cont::GetRuntimeDeviceTracker();
  // Before any file is read, this refuses a device that the machine lacks.
  tracker.ForceDevice(device);
  if (tracker.UsesCuda()) tracker.ForceDevice(cont::DeviceAdapterTagTBB{});
  return device;
}

void CheckReportPath(const Invocation& invocation, const converters::Inputs& inputs) {
  const std::string path = invocation.Get("--report");
  for (const std::string& other : {inputs.Main, invocation.Get("--output"), invocation.GetInput("IN")}) {
    if (other.empty() || ResolvePath(path) != ResolvePath(other)) continue;
    throw cont::ErrorUsage(
        fmt::format("--report {}: the report would replace the {}; give it a name of its own", path,
                    pipeline::IsSavedGraph(other) ? "pipeline" : "data"));
  }
  CheckCanWrite(path);
  if (comm::GetRank() == 0) converters::CheckInputsAreSpared(path, inputs);
}

/// Every file that the run reads or writes, and the plugins that have its filters.
std::vector<std::string> ListNamedFiles(const Invocation& invocation, const converters::Inputs& inputs,
                                        const std::vector<pipeline::Node>& nodes) {
  std::vector<std::string> paths = inputs.Others;
  for (const std::string& path : {inputs.Main, invocation.Get("--output"), invocation.Get("--report")}) {
    if (!path.empty()) paths.push_back(path);
  }
  const plugin::Registry& registry = invocation.GetRegistry();
  for (const auto& plugin : registry.GetPlugins()) {
    const auto isOfPlugin = [&](const pipeline::Node& node) {
      return node.File.empty() && registry.GetFilter(node.Filter)->PluginName == plugin->GetName();
    };
    if (std::ranges::any_of(nodes, isOfPlugin)) paths.push_back(plugin->GetPath());
  }
  return paths;
}

/// The time steps of the output that `--time-step`, or else the saved time, picks. Each is made when the
/// writer asks for it, so that only one is in memory.
cont::TimeSeries ChooseTimeSteps(const Invocation& invocation, const pipeline::Graph& graph,
                                 bool outputHoldsTime, pipeline::GraphRunner& runner, RunAccount& account) {
  const pipeline::Watcher watcher = account.GetWatcher();
  const auto timesOf = [&](pipeline::NodeId id) {
    return account.While([&] { return runner.GetTimes(id, watcher); });
  };
  std::vector<Float64> times = timesOf(graph.Output);
  std::optional<Float64> time = graph.Time;
  if (invocation.Get("--time-step") == "all") {
    if (times.size() > 1 && !outputHoldsTime) {
      throw cont::ErrorUsage(fmt::format(
          "--time-step all: {} has {} time steps, but {} holds one; write a .pvd file",
          invocation.GetInput("IN"), times.size(), invocation.Get("--output", "a printed table")));
    }
  } else if (invocation.Has("--time-step")) {
    // A filter over time has no times of its own, and then gets this one step.
    for (auto node = graph.Nodes.rbegin(); times.empty() && node != graph.Nodes.rend(); ++node)
      times = timesOf(node->Id);
    const Int64 step = invocation.GetInteger("--time-step", 0, 0, std::max<Int64>(std::ssize(times) - 1, 0));
    if (!times.empty()) runner.UseOnlyTime(time.emplace(times[static_cast<std::size_t>(step)]));
  }
  if (outputHoldsTime && !time) {
    return {times, [&account, all = runner.RunAllTimes(graph.Output, watcher)](std::size_t step) {
              return account.Produce([&] { return all.Read(step); });
            }};
  }
  if (time && !times.empty()) times = {times[pipeline::FindTimeStep(times, time)]};
  // Made before the writer starts, so that a filter's failure is not told as the output's.
  return {times, [result = account.Produce([&] { return runner.Run(graph.Output, watcher)->Output; })](
                     std::size_t) { return result; }};
}

/// For `-o -`, and for no `-o`.
void PrintOutput(const Invocation& invocation, const cont::TimeSeries& results,
                 const plugin::WriteOptions& options) {
  if (invocation.Has("--output")) return PrintCsv(invocation.GetRegistry(), results, options);
  const cont::DataTree result = results.Read(0);
  if (!HoldsOnlyTables(result))
    throw cont::ErrorUsage(
        "--output is required, since only a table can be printed; see `vizlet run --help`");
  PrintTables(result);
  if (results.Times.size() > 1) {
    Tell(
        "note",
        fmt::format(
            "this is the first of {} time steps; choose one with --time-step, or add -f statistics-over-time",
            results.Times.size()));
  }
}

void WriteOutput(const Invocation& invocation, pipeline::Graph graph) {
  const plugin::Registry& registry = invocation.GetRegistry();
  const std::string output = invocation.Get("--output");
  const plugin::WriteOptions options = GetWriteOptions(invocation);
  const std::string step = invocation.Get("--time-step", "all");
  if (step != "all" && (step.empty() || step.find_first_not_of("0123456789") != std::string::npos))
    throw cont::ErrorUsage("--time-step " + step + ": write a step's index, counted from 0, or all");
  if (invocation.Has("--time-step")) graph.Time.reset();
  graph.Nodes = graph.ListUpstream(graph.Output);
  for (const pipeline::Node& node : graph.Nodes) {
    if (node.File.empty()) pipeline::CheckSteps(registry, {node.GetStep()}, node.Parent != 0);
  }
  const converters::Inputs inputs = converters::ListInputs(registry, graph, graph.Output);
  CheckRanksNameSameFiles(ListNamedFiles(invocation, inputs, graph.Nodes));
  const bool prints = output == "-" || !invocation.Has("--output");
  const bool holdsTime = !prints && converters::CheckOutput(registry, output, options, inputs)->WriteSeries;
  if (invocation.Has("--report")) CheckReportPath(invocation, inputs);
  RunAccount account(graph.Nodes, ChooseDevice(invocation));

  const Activity activity(prints ? "printing the result" : "writing " + output);
  pipeline::GraphRunner runner(registry, std::bind_front(converters::OpenShares, std::cref(registry)),
                               pipeline::GraphRunner::KeepNothing);
  runner.SetGraph(graph);
  const cont::TimeSeries results = ChooseTimeSteps(invocation, graph, holdsTime, runner, account);
  if (prints) {
    pipeline::WorkOnWhole(results,
                          [&](const cont::TimeSeries& whole) { PrintOutput(invocation, whole, options); });
  } else {
    TellAll("warning", converters::WriteShares(registry, results, output, options, inputs));
  }
  if (!invocation.Has("--report")) return;
  const Json report = account.FinishReport();
  if (comm::GetRank() == 0) WriteWholeFile(invocation.Get("--report"), ToText(report));
}

std::vector<Option> ListRunOptions() {
  return WithWriteFlags(
      {{.Names = "IN",
        .Help = "A file, a folder, a quoted pattern, numbered files or a saved PIPELINE.json. Leave it out "
                "when the first filter is a source.",
        .Repeats = true},
       {"-o,--output", "The file to write, or - for CSV on standard output. Without it, a table is printed.",
        "OUT"},
       {"--device", "Where filters run; by default on threads.", {}, {"serial", "threads", "cuda"}},
       {"--threads", "How many threads to use; by default one a core.", "N"},
       {"--time-step", "The step to use, counted from 0; by default all that OUT can hold.", "N|all"},
       {"--report", "Write each step's device, time and size.", "FILE.json"},
       {"--input", "For a saved pipeline, the file to read in place of its own.", "FILE"}});
}

void RunPipeline(const Invocation& invocation) {
  const std::string path = invocation.GetInput("IN");
  if (pipeline::IsSavedGraph(path)) CheckRanksNameSameFiles({path});
  const pipeline::Graph graph = MakeNamedGraph(invocation, path);
  if (invocation.Has("--output")) return WriteOutput(invocation, graph);
  for (const Option& option : WithWriteFlags({})) {
    if (invocation.Has(option.Names))
      throw cont::ErrorUsage(option.Names + " needs an output; name one with -o");
  }
  const auto isGiven = [&](const Option& option) {
    return option.Names.starts_with("--") && option.Names != "--input" && invocation.Has(option.Names);
  };
  if (!pipeline::IsSavedGraph(path) || std::ranges::any_of(ListRunOptions(), isGiven))
    return WriteOutput(invocation, graph);
  pipeline::WorkOnWhole({}, [&](const auto&) { TryGraph(invocation.GetRegistry(), graph); });
}

}  // namespace

Command RunCommand() {
  return {.Name = "run",
          .Summary = "Apply filters in order, and write the result.",
          .Options = WithReadFlags(ListRunOptions()),
          .TakesFilters = true,
          .RunsOnRanks = true,
          .Examples = {"vizlet run fire.vtu -f contour field=t values=400,600 -o flame.vtp",
                       "vizlet run -f gyroid -f contour values=0 -o gyroid.stl",
                       "vizlet run fire.vtu -f statistics",
                       "mpirun -n 8 vizlet run engine.pvtu -f surface -o skin.pvtp",
                       "vizlet run flame.json --input fire2.vtu -o flame2.vtp"},
          .Run = RunPipeline};
}

}  // namespace vizlet::cli
