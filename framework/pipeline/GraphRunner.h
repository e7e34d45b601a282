#pragma once

#include <functional>
#include <memory>

#include <vizlet/pipeline/Graph.h>

namespace vizlet::pipeline {

/// Opens the file of a node, or of an input parameter.
using FileOpener = std::function<cont::TimeSeries(const std::string& path)>;

/// A node's result at one time.
struct NodeResult {
  /// Above 0, and different for each result that a runner makes.
  UInt64 Serial = 0;
  cont::DataTree Output;
  StepReport Report;
  /// All the times at which the node has a result; empty if it does not change with time.
  std::vector<Float64> Times;
};

/// Runs the nodes of a graph that keeps changing. It keeps each node's result, or its failure, until the
/// node's settings, its code, a file that it names or anything upstream changes. One thread uses it.
class VIZLET_EXPORT GraphRunner {
public:
  /// Results at other times than the current one are kept too, up to about `spareBytes` of them; those used
  /// longest ago go first. The registry must outlive the runner.
  GraphRunner(const plugin::Registry& registry, FileOpener open,
              std::size_t spareBytes = std::size_t{1} << 30);
  GraphRunner(const GraphRunner&) = delete;
  GraphRunner& operator=(const GraphRunner&) = delete;
  ~GraphRunner();

  /// Called before any file is opened or read, or any filter is run, with the node that it is for.
  using Starting = std::function<void(const Node& node)>;

  /// The result of a node at the graph's time, after running what it lacks upstream. It throws the error of
  /// the first node in the chain that fails. Nodes that the graph no longer has are forgotten.
  std::shared_ptr<const NodeResult> Run(const Graph& graph, NodeId id, const Starting& starting = {});

  /// The same for one node of `graph`, without looking upstream again, so that running all the nodes in order
  /// takes linear time. `input` is what its parent has just given for this graph, or null if it has none.
  std::shared_ptr<const NodeResult> RunAfter(const Graph& graph, const Node& node,
                                             const std::shared_ptr<const NodeResult>& input,
                                             const Starting& starting = {});

  /// A node's result at each of its times, as `vizlet run` makes them: one by one, and none is kept.
  cont::TimeSeries RunAllTimes(const Graph& graph, NodeId id);

  /// Forgets the nodes that `graph` does not have.
  void KeepOnly(const Graph& graph);
  /// Forgets every failure, and files of several blocks, pieces or times, whose parts may have changed
  /// unseen.
  void Refresh();

private:
  class Cache;
  std::unique_ptr<Cache> cache_;
};

}  // namespace vizlet::pipeline
