#pragma once

#include <functional>
#include <memory>

#include <vizlet/pipeline/Graph.h>

namespace vizlet::pipeline {

/// Opens the file of a node, or of an input parameter, with its format's options.
using FileOpener =
    std::function<plugin::FileReader(const std::string& path, const plugin::Settings& options)>;

/// A node's result at one time.
struct NodeResult {
  /// Above 0, and different for each result that a runner makes.
  UInt64 Serial = 0;
  cont::DataTree Output;
  StepReport Report;
  /// All the times at which the node has a result; empty if it does not change with time.
  std::vector<Float64> Times;
};

/// Told of the work as it is done. `step` counts among the node's own times, and is unset if it has none. A
/// file that a setting names is a node with the id of the one that reads it.
struct Watcher {
  /// Before a file is opened or read, or a filter is run or goes on with its next time step.
  std::function<void(const Node& node, std::optional<std::size_t> step)> Starting = {};
  std::function<void(const Node& node, std::optional<std::size_t> step, const StepReport& report)> Finished =
      {};
};

/// Runs the nodes of a graph, for the command line and the window alike. One thread uses it; on ranks, each
/// has its own, and all that runs nodes is a collective.
///
/// A node has the times of its first input that has any, and takes its other inputs at the same time. A
/// default that comes from the data is settled at the first time step that is run, and holds for all.
class VIZLET_EXPORT GraphRunner {
public:
  /// For one run: a result is freed once it has been used, and readers are asked only for what is needed.
  static constexpr std::nullopt_t KeepNothing = std::nullopt;

  /// With `spareBytes`, each node's result or failure is kept until its settings, its code, a file that it
  /// names or anything upstream changes. Results at other times are kept too, up to about that many bytes;
  /// those used longest ago go first. The registry must outlive the runner.
  GraphRunner(const plugin::Registry& registry, FileOpener open,
              std::optional<std::size_t> spareBytes = std::size_t{1} << 30);
  GraphRunner(const GraphRunner&) = delete;
  GraphRunner& operator=(const GraphRunner&) = delete;
  ~GraphRunner();

  /// Takes the graph as it is now, and forgets the nodes that it no longer has. Files and plugins are looked
  /// at anew, once each, as their nodes are needed.
  void SetGraph(const Graph& graph);
  /// Forgets every failure, and files of several blocks, pieces or times, whose parts may have changed
  /// unseen.
  void Refresh();
  /// From now on, a filter over time gets only the time step at `time`.
  void UseOnlyTime(Float64 time);

  /// The times at which a node has a result. It opens the files upstream, and reads none.
  std::vector<Float64> GetTimes(NodeId id, const Watcher& watcher = {});

  /// A node's result at the graph's time, after running what it lacks upstream. It throws the error of the
  /// first node that fails. Running all the nodes in their order takes linear time.
  std::shared_ptr<const NodeResult> Run(NodeId id, const Watcher& watcher = {});

  /// A node's result at each of its times, made one by one; none is kept. A field may start late or end
  /// early: where a time step lacks one that another has, a filter that keeps its input's cells is skipped,
  /// and any other gives an empty mesh, with a note. The series is good until the graph is set again.
  cont::TimeSeries RunAllTimes(NodeId id, const Watcher& watcher = {});

private:
  class Evaluator;
  std::unique_ptr<Evaluator> evaluator_;
};

}  // namespace vizlet::pipeline
