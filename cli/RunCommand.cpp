#include <chrono>
#include <set>

#include <fmt/format.h>
#include <sys/resource.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/Memory.h>
#include <vizlet/pipeline/OverTime.h>
#include <vizlet/pipeline/Paths.h>
#include <vizlet/pipeline/SeriesRunner.h>
#include <vizlet/pipeline/Shares.h>

#include "cli/Commands.h"
#include "cli/Json.h"
#include "cli/WriteFlags.h"
#include "cli/program/Activity.h"
#include "cli/program/Console.h"
#include "cli/program/SameCommand.h"
#include "cli/program/WholeFile.h"
#include "converters/Files.h"

namespace vizlet::cli {
namespace {

/// Gives the milliseconds between one lap and the next.
class Stopwatch {
public:
  Float64 Lap() {
    const auto start = std::exchange(last_, std::chrono::steady_clock::now());
    return std::chrono::duration<Float64, std::milli>(last_ - start).count();
  }

private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

Float64 TakeLongest(Float64 milliseconds) {
  return comm::AllReduce(milliseconds, [](Float64 a, Float64 b) { return std::max(a, b); });
}

/// What each rank has needed so far, on the first.
Json DescribeRanks() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  Json ranks = Json::array();
  for (const auto& [kibibytes, sent] :
       comm::Gather(std::pair(usage.ru_maxrss, comm::detail::GetJob().GetTraffic()))) {
    ranks.push_back({{"peak_memory_bytes", 1024 * kibibytes},
                     {"messages_sent", sent.Messages},
                     {"bytes_sent", sent.Bytes}});
  }
  return ranks;
}

/// Reads and filters each time step when the writer asks for it, so that only one is in memory, and keeps
/// the account of where the time went.
class Job {
public:
  Job(const Invocation& invocation, cont::DeviceAdapterId device)
      : invocation_(invocation), registry_(invocation.GetRegistry()), device_(device) {
    if (invocation.Has("IN")) {
      const Activity activity("reading " + invocation.Get("IN"));
      input_ = converters::OpenShares(registry_, invocation.Get("IN"));
    }
    opening_ = stopwatch_.Lap();
  }

  const cont::TimeSeries& GetInput() const { return input_; }

  /// Filters `count` time steps from `first` on. Several are for a filter that takes them all at once.
  cont::DataTree Produce(std::size_t first, std::size_t count = 1) {
    cont::TimeSeries chosen{{}, [&](std::size_t step) { return Read(first + step); }};
    if (!input_.Times.empty()) chosen.Times.assign(&input_.Times[first], &input_.Times[first] + count);
    return Account(first, [&](const Starting& starting) {
      return pipeline::RunOverTime(registry_, invocation_.GetSteps(), chosen, GetInputReader(), starting);
    });
  }

  /// Filters one time step of a series that is written whole, where a field may start late.
  cont::DataTree ProduceInSeries(std::size_t timeStep) {
    if (!series_) {
      series_.emplace(registry_, invocation_.GetSteps(),
                      cont::TimeSeries{input_.Times, [this](std::size_t step) { return Read(step); }},
                      GetInputReader());
    }
    return Account(timeStep, [&](const Starting& starting) { return series_->Run(timeStep, starting); });
  }

  /// A collective, to be called once the output is written.
  Json FinishReport() {
    AddToWrite();
    write_.Milliseconds = TakeLongest(write_.Milliseconds);
    entries_.push_back(Entry(write_));
    Json report{{"steps", entries_}};
    if (comm::GetNumberOfRanks() > 1) report["ranks"] = DescribeRanks();
    return report;
  }

private:
  using Starting = std::function<void(std::size_t)>;

  pipeline::InputReader GetInputReader() const {
    return [this](const std::string& path) { return converters::ReadFile(registry_, path); };
  }

  /// Has `run` run the filters on the chosen device, and enters their reports under the time step `first`.
  cont::DataTree Account(std::size_t first,
                         const std::function<pipeline::PipelineResult(const Starting&)>& run) {
    AddToWrite();
    const cont::ScopedRuntimeDeviceTracker there(device_);
    const std::vector<pipeline::Step>& steps = invocation_.GetSteps();
    Activity activity("reading " + invocation_.Get("IN"));
    pipeline::PipelineResult result = run([&](std::size_t index) {
      activity.Change(
          fmt::format("running {} (filter {} of {}){}", steps[index].Filter, index + 1, steps.size(), when_));
    });
    for (const pipeline::StepReport& report : result.Reports) Record(report, first);
    const cont::Piece whole = pipeline::CountWhole(result.Output);
    write_.Points += whole.Points;
    write_.Cells += whole.Cells;
    stopwatch_.Lap();
    moved_ = cont::GetTransfers();
    // Writers allocate outside the pool, which by now holds the input.
    cont::ReleasePooledMemory();
    return std::move(result.Output);
  }

  /// What has happened since the last time step was made was the writer's doing.
  void AddToWrite() {
    write_.Milliseconds += stopwatch_.Lap();
    write_.Moved.ToHost += (cont::GetTransfers() - moved_).ToHost;
  }

  Json Entry(const pipeline::StepReport& report) const {
    Json entry{{"name", report.Name},
               {"device", report.Device},
               {"milliseconds", report.Milliseconds},
               {"points", report.Points},
               {"cells", report.Cells}};
    if (device_ == cont::DeviceAdapterTagCuda{}) {
      entry["bytes_to_device"] = report.Moved.ToDevice;
      entry["bytes_to_host"] = report.Moved.ToHost;
    }
    return entry;
  }

  cont::DataTree Read(std::size_t timeStep) {
    if (!input_.Read) return {};
    if (input_.Times.size() > 1)
      when_ = fmt::format(", time step {} of 0 to {}", timeStep, input_.Times.size() - 1);
    const Activity activity("reading " + invocation_.Get("IN") + when_);
    const cont::ScopedHost here;
    stopwatch_.Lap();
    cont::DataTree tree = input_.Read(timeStep);
    const cont::Piece whole = pipeline::CountWhole(tree);
    Record({"read", pipeline::GetCurrentDeviceName(),
            TakeLongest(std::exchange(opening_, 0) + stopwatch_.Lap()), whole.Points, whole.Cells},
           timeStep);
    return tree;
  }

  void Record(const pipeline::StepReport& report, std::size_t timeStep) {
    Json entry = Entry(report);
    if (!input_.Times.empty()) entry["time_step"] = timeStep;
    for (const auto& [name, value] : report.Values) entry["parameters"][name] = value;
    entries_.push_back(std::move(entry));
    for (const std::string& note : report.Notes) {
      if (const auto [text, isNew] = told_.insert(report.Name + ": " + note); isNew) TellAll("note", {*text});
    }
  }

  const Invocation& invocation_;
  const plugin::Registry& registry_;
  cont::DeviceAdapterId device_;
  cont::Transfers moved_;
  Stopwatch stopwatch_;
  cont::TimeSeries input_;
  std::optional<pipeline::SeriesRunner> series_;
  /// Names the time step that was last read, for messages.
  std::string when_;
  Float64 opening_ = 0;
  pipeline::StepReport write_{"write", pipeline::GetCurrentDeviceName()};
  Json entries_ = Json::array();
  std::set<std::string> told_;
};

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
  for (const char* other : {"IN", "--output"}) {
    if (invocation.Has(other) && ResolvePath(path) == ResolvePath(invocation.Get(other)))
      throw cont::ErrorUsage("--report " + path +
                             ": the report would replace the data; give it a name of its own");
  }
  CheckCanWrite(path);
  if (comm::GetRank() == 0) converters::CheckInputsAreSpared(path, inputs);
}

/// Every file that the run reads or writes, and the plugins that have its filters.
std::vector<std::string> ListNamedFiles(const Invocation& invocation) {
  std::vector<std::string> paths;
  for (const char* option : {"IN", "--output", "--report"}) {
    if (invocation.Has(option)) paths.push_back(invocation.Get(option));
  }
  const plugin::Registry& registry = invocation.GetRegistry();
  for (const pipeline::Step& step : invocation.GetSteps()) {
    const auto filter = registry.GetFilter(step.Filter);
    std::ranges::copy(pipeline::detail::ListPaths(filter->Parameters, step.Values),
                      std::back_inserter(paths));
    for (const auto& plugin : registry.GetPlugins()) {
      if (plugin->GetName() == filter->PluginName) paths.push_back(plugin->GetPath());
    }
  }
  return paths;
}

/// The filtered time steps that `--time-step` picks.
cont::TimeSeries ChooseTimeSteps(const Invocation& invocation, const plugin::Format& format, Job& job) {
  const cont::TimeSeries& input = job.GetInput();
  const std::string choice = invocation.Get("--time-step");
  if ((choice == "all" || !invocation.Has("--time-step")) &&
      pipeline::TakesAllTimeSteps(invocation.GetRegistry(), invocation.GetSteps())) {
    return {{}, [&job](std::size_t) { return job.Produce(0, job.GetInput().GetNumberOfSteps()); }};
  }
  if (choice == "all" && input.GetNumberOfSteps() > 1 && !format.WriteSeries) {
    throw cont::ErrorUsage(
        fmt::format("--time-step all: {} has {} time steps, but {} holds one; write a .pvd file",
                    invocation.Get("IN"), input.Times.size(), invocation.Get("--output")));
  }
  if (choice == "all" || !invocation.Has("--time-step"))
    return {input.Times, [&job, isWhole = static_cast<bool>(format.WriteSeries)](std::size_t step) {
              return isWhole ? job.ProduceInSeries(step) : job.Produce(step);
            }};
  const auto step = static_cast<std::size_t>(
      invocation.GetInteger("--time-step", 0, 0, static_cast<Int64>(input.GetNumberOfSteps()) - 1));
  cont::TimeSeries one{{}, [&job, step](std::size_t) { return job.Produce(step); }};
  if (!input.Times.empty()) one.Times = {input.Times[step]};
  return one;
}

void RunPipeline(const Invocation& invocation) {
  const plugin::Registry& registry = invocation.GetRegistry();
  const std::string output = invocation.Get("--output");
  const plugin::WriteOptions options = GetWriteOptions(invocation);
  if (!invocation.Has("IN") && invocation.GetSteps().empty())
    throw cont::ErrorUsage("there is no input; name a file, or a source with -f");
  if (const std::string step = invocation.Get("--time-step", "all");
      step != "all" && (step.empty() || step.find_first_not_of("0123456789") != std::string::npos)) {
    throw cont::ErrorUsage("--time-step " + step + ": write a step's index, counted from 0, or all");
  }
  pipeline::CheckSteps(registry, invocation.GetSteps(), invocation.Has("IN"));
  CheckRanksNameSameFiles(ListNamedFiles(invocation));
  const converters::Inputs inputs =
      converters::ListInputs(registry, invocation.Get("IN"), invocation.GetSteps());
  const auto format = converters::CheckOutput(registry, output, options, inputs);
  if (invocation.Has("--report")) CheckReportPath(invocation, inputs);
  const cont::DeviceAdapterId device = ChooseDevice(invocation);

  const Activity activity("writing " + output);
  Job job(invocation, device);
  cont::TimeSeries results = ChooseTimeSteps(invocation, *format, job);
  if (!format->WriteSeries) {
    // Done before the writer starts, so that a filter's failure is not told as the output's.
    results.Read = [result = results.Read(0)](std::size_t) { return result; };
  }
  TellAll("warning", converters::WriteShares(registry, results, output, options, inputs));
  if (!invocation.Has("--report")) return;
  const Json report = job.FinishReport();
  if (comm::GetRank() == 0) WriteWholeFile(invocation.Get("--report"), ToText(report));
}

}  // namespace

Command RunCommand() {
  return {.Name = "run",
          .Summary = "Apply filters in order, and write the result.",
          .Options = WithWriteFlags(
              {{"IN", "The input. Leave it out when the first filter is a source."},
               {.Names = "-o,--output", .Help = "The file to write.", .Value = "OUT", .IsRequired = true},
               {"--device", "Where filters run; by default on threads.", {}, {"serial", "threads", "cuda"}},
               {"--threads", "How many threads to use; by default one a core.", "N"},
               {"--time-step", "The step to use, counted from 0; by default all that OUT can hold.", "N|all"},
               {"--report", "Write each step's device, time and size.", "FILE.json"}}),
          .TakesFilters = true,
          .RunsOnRanks = true,
          .Examples = {"vizlet run fire.vtu -f contour field=t values=400,600 -o flame.vtp",
                       "vizlet run -f gyroid -f contour values=0 -o gyroid.stl",
                       "mpirun -n 8 vizlet run engine.pvtu -f surface -o skin.pvtp"},
          .Run = RunPipeline};
}

}  // namespace vizlet::cli
