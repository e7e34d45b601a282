// Runs a graph for Python with the evaluator of the command line, without the interpreter's lock.
#include <atomic>
#include <csignal>
#include <mutex>
#include <set>

#include <unistd.h>

#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/device/Progress.h>
#include <vizlet/pipeline/GraphRunner.h>

#include "converters/Files.h"
#include "python/native/Native.h"

namespace vizlet::python {
namespace {

/// While it lives, Ctrl+C cancels a monitor, and then goes on to Python's handler. Only the main thread makes
/// one.
class CancelOnInterrupt {
public:
  explicit CancelOnInterrupt(cont::Monitor& monitor) {
    sigaction(SIGINT, nullptr, &earlier);
    if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN ||
        (earlier.sa_flags & SA_SIGINFO) != 0)
      return;
    cancelled = &monitor;
    struct sigaction action = earlier;
    action.sa_handler = Handle;
    sigaction(SIGINT, &action, nullptr);
  }
  CancelOnInterrupt(const CancelOnInterrupt&) = delete;
  CancelOnInterrupt& operator=(const CancelOnInterrupt&) = delete;
  ~CancelOnInterrupt() {
    struct sigaction now {};
    sigaction(SIGINT, nullptr, &now);
    if (now.sa_handler == Handle) sigaction(SIGINT, &earlier, nullptr);
    cancelled = nullptr;
  }

private:
  static void Handle(int signal) {
    if (cont::Monitor* const monitor = cancelled) monitor->Cancel();
    earlier.sa_handler(signal);
  }

  static inline std::atomic<cont::Monitor*> cancelled = nullptr;
  static inline struct sigaction earlier {};
};

/// What a node without inputs stands for: a file or a source, and those of its times that are wanted.
struct Root {
  std::string Path;
  std::optional<Source> Given;
  std::optional<std::vector<Float64>> Times;
};

/// A solver may have added steps since the file was first opened, which a series must not show.
plugin::FileReader KeepTimes(plugin::FileReader file, const Root& root) {
  if (!root.Times || *root.Times == file.Times) return file;
  std::vector<std::size_t> steps;
  for (const Float64 time : *root.Times) {
    steps.push_back(pipeline::FindTimeStep(file.Times, time));
    if (file.Times.empty() || file.Times[steps.back()] != time)
      throw cont::ErrorFile(
          fmt::format("cannot read {}: it no longer has the time {}; read it again", root.Path, time));
  }
  file.Times = *root.Times;
  file.Read = [steps, read = file.Read](std::size_t step, const plugin::DataRequest& request) {
    return read(steps.at(step), request);
  };
  if (file.MeasureVolume) {
    file.MeasureVolume = [steps, measure = file.MeasureVolume](std::size_t step,
                                                               const plugin::DataRequest& request) {
      return measure(steps.at(step), request);
    };
  }
  return file;
}

/// Makes the results of the last of some nodes. One thread at a time uses it, but any may ask for its
/// progress or cancel it.
class Runner {
public:
  /// `nodes` are those of `_graph.py`, each after its inputs.
  explicit Runner(const py::list& nodes)
      : registry_(GetRegistry()),
        runner_(std::make_unique<pipeline::GraphRunner>(registry_, std::bind_front(&Runner::Open, this),
                                                        pipeline::GraphRunner::KeepNothing)) {
    pipeline::Graph graph;
    std::map<PyObject*, pipeline::NodeId> ids;
    for (const py::handle given : nodes) {
      ids[given.ptr()] = ++last_;
      pipeline::Node& node = graph.Nodes.emplace_back();
      node.Id = last_;
      node.Name = node.Filter = ToText(given.attr("filter"));
      node.Values = ToSettings(given.attr("settings"));
      for (const auto& [name, input] : py::dict(given.attr("inputs")))
        node.Inputs[ToText(name)] = ids.at(input.ptr());
      if (const py::object parent = given.attr("parent"); !parent.is_none())
        node.Parent = ids.at(parent.ptr());
      if (!node.Filter.empty()) continue;
      // Two nodes may take different times of one file, so each has a name of its own, which no file can
      // have.
      node.File = fmt::format("/dev/null/{}", last_);
      const Root& root =
          roots_[node.File] = {ToText(given.attr("file")), given.attr("source").cast<std::optional<Source>>(),
                               given.attr("times").cast<std::optional<std::vector<Float64>>>()};
      node.Name = root.Given ? "" : "reading " + root.Path;
    }
    runner_->SetGraph(graph);
  }
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() {
    // A forked process lacks the thread that reads ahead, and would wait for it for ever.
    [[maybe_unused]] const auto* const left = getpid() != process_ ? runner_.release() : nullptr;
  }

  std::vector<Float64> GetTimes(bool stopsAtInterrupt) {
    return Work(stopsAtInterrupt, [&] { return GetResults().Times; });
  }

  cont::DataTree Read(std::size_t step, bool stopsAtInterrupt) {
    return Work(stopsAtInterrupt, [&] {
      if (step >= GetResults().GetNumberOfSteps())
        throw cont::ErrorUsage(fmt::format("there is no time step {}", step));
      return GetResults().Read(step);
    });
  }

  py::list Write(py::handle target, const plugin::WriteOptions& options, const converters::Inputs& inputs,
                 bool stopsAtInterrupt) {
    const std::string path = ToText(target);
    return ToPython(Work(stopsAtInterrupt, [&] {
      const auto read = [&](std::size_t step) {
        cont::DataTree tree = GetResults().Read(step);
        Announce("writing " + path);
        return tree;
      };
      return converters::WriteFile(registry_, {GetResults().Times, read}, path, options, inputs);
    }));
  }

  /// The notes that have not been taken yet.
  py::list TakeNotes() { return ToPython(std::exchange(notes_, {})); }

  /// Stops the work that another thread is doing.
  void Cancel() {
    const std::lock_guard lock(mutex_);
    monitor_.Cancel();
  }

  /// What is being done, its pass, and how much of that is done.
  py::tuple GetProgress() {
    const std::lock_guard lock(mutex_);
    const cont::Progress progress = monitor_.GetProgress();
    return py::make_tuple(ToPython(doing_), progress.Pass - earlierPasses_, progress.Fraction);
  }

private:
  plugin::FileReader Open(const std::string& name, const plugin::Settings& options) const {
    const auto found = roots_.find(name);
    if (found == roots_.end()) return converters::OpenShares(registry_, name, options);
    const Root& root = found->second;
    if (!root.Given) return KeepTimes(converters::OpenShares(registry_, root.Path, options), root);
    const cont::TimeSeries& given = root.Given->Series;
    return KeepTimes(
        {given.Times, [&given](std::size_t step, const plugin::DataRequest&) { return given.Read(step); }},
        root);
  }

  void Announce(const std::string& doing) {
    const std::lock_guard lock(mutex_);
    doing_ = doing;
    earlierPasses_ = monitor_.GetProgress().Pass;
  }

  const cont::TimeSeries& GetResults() {
    if (results_) return *results_;
    const auto start = [this](const pipeline::Node& node, std::optional<std::size_t> step) {
      if (!node.Name.empty()) Announce(step ? fmt::format("{}, time step {}", node.Name, *step) : node.Name);
    };
    const auto finish = [this](const pipeline::Node&, std::optional<std::size_t>,
                               const pipeline::StepReport& report) {
      for (const std::string& note : report.Notes) {
        if (const auto [text, isNew] = told_.insert(report.Name + ": " + note); isNew)
          notes_.push_back(*text);
      }
    };
    return results_.emplace(runner_->RunAllTimes(last_, {start, finish}));
  }

  /// Under `mpirun`, each script and each Python filter works alone. Inside a filter, the work that called it
  /// is the one to be cancelled.
  template <std::invocable Task>
  std::invoke_result_t<Task> Work(bool stopsAtInterrupt, const Task& task) {
    const Unlocked unlocked;
    const comm::detail::ScopedJob alone;
    if (cont::GetMonitor() != nullptr) return task();
    {
      const std::lock_guard lock(mutex_);
      monitor_ = {};
      earlierPasses_ = 0;
    }
    const cont::ScopedMonitor monitored(&monitor_);
    std::optional<CancelOnInterrupt> interruptible;
    if (stopsAtInterrupt) interruptible.emplace(monitor_);
    try {
      return task();
    } catch (const cont::Error&) {
      // A reader or a writer may have told the cancellation in words of its own.
      monitor_.ThrowIfCancelled();
      throw;
    }
  }

  const plugin::Registry& registry_;
  std::map<std::string, Root> roots_;
  std::unique_ptr<pipeline::GraphRunner> runner_;
  std::optional<cont::TimeSeries> results_;
  pipeline::NodeId last_ = 0;
  pid_t process_ = getpid();
  std::set<std::string> told_;
  std::vector<std::string> notes_;

  std::mutex mutex_;
  cont::Monitor monitor_;
  std::string doing_;
  Id earlierPasses_ = 0;
};

}  // namespace

void BindRunner(py::module_& module) {
  py::class_<Source>(module, "Source", py::module_local())
      .def(py::init([](const cont::DataTree& tree, const std::vector<Float64>& times) {
        return Source{
            {times, [held = std::make_shared<const cont::DataTree>(tree)](std::size_t) { return *held; }}};
      }))
      .def_property_readonly("times", [](const Source& source) { return source.Series.Times; });
  py::class_<Runner>(module, "Runner", py::module_local())
      .def(py::init<const py::list&>())
      .def("times", &Runner::GetTimes)
      .def("read", &Runner::Read)
      .def("write",
           [](Runner& runner, py::handle path, bool ascii, std::optional<int> version,
              std::optional<int> compression, bool strict, py::handle main, py::handle others,
              bool stopsAtInterrupt) {
             plugin::WriteOptions options{.Ascii = ascii, .Strict = strict};
             if (version) options.Version = static_cast<plugin::LegacyVersion>(*version);
             if (compression) options.Compress = static_cast<plugin::Compression>(*compression);
             return runner.Write(path, options, {ToText(main), ToTexts(others)}, stopsAtInterrupt);
           })
      .def("cancel", &Runner::Cancel)
      .def("take_notes", &Runner::TakeNotes)
      .def("progress", &Runner::GetProgress);
}

}  // namespace vizlet::python
