// What a runner knows of each node between runs, and when that goes stale.
#pragma once

#include <map>
#include <set>

#include <vizlet/pipeline/GraphRunner.h>

namespace vizlet::pipeline::detail {

/// All that a node's results depend on, but for the time.
struct Recipe {
  Step Does;
  std::string File = {};
  /// The `Version` of each input.
  std::vector<UInt64> Inputs = {};
  std::vector<UInt64> FileStamps = {};
  std::vector<std::shared_ptr<const void>> Code = {};

  bool operator==(const Recipe&) const = default;
};

/// A result that is kept, or the failure in its place.
struct Kept {
  std::shared_ptr<const NodeResult> Result = {};
  std::exception_ptr Failure = {};
  std::size_t Bytes = 0;
  UInt64 LastUse = 0;
};

struct NodeState {
  /// Each input that is a node has a text among its `Values`, as a file has.
  Node Self = {};
  Recipe MadeBy = {};
  /// New with each recipe, and so above that of every input.
  UInt64 Version = 0;
  NodeState* Main = nullptr;
  /// By that text.
  std::map<std::string, NodeState*> Others = {};
  /// Null for a file.
  std::shared_ptr<const plugin::Filter> Filter = {};
  plugin::FileReader File = {};
  Float64 MillisecondsToOpen = 0;
  std::exception_ptr FailureToOpen = {};
  std::vector<Float64> Times = {};

  HeldDefaults Held = {};
  /// Whether the filter's result has its input's cells; unset until it has run.
  std::optional<bool> KeepsCells = {};
  /// What the filter has called by name. After a failure that is unknown, so it is every plugin.
  std::set<std::shared_ptr<const void>> Used = {};
  std::optional<std::vector<std::shared_ptr<const plugin::Plugin>>> PluginsAtFailure = {};
  /// By time step.
  std::map<std::size_t, Kept> Steps = {};
  /// Whether the rest has been checked since the graph was set.
  bool IsChecked = false;

  bool IsOverTime() const { return Filter && Filter->RunOverTime; }
};

class NodeStates {
public:
  NodeStates(const plugin::Registry& registry, FileOpener open)
      : registry_(registry), open_(std::move(open)) {}

  void SetGraph(const Graph& graph);
  void Refresh();
  /// A node's state, after all that is stale upstream has been dropped and the files have been opened.
  NodeState& Get(NodeId id, const Watcher& watcher);

  /// The exception in hand, for `state` to keep. A cancellation is thrown on instead.
  std::exception_ptr TakeFailure(NodeState& state) const;
  /// Keeps each node's most recent result, and then others as far as they fit.
  void Trim(std::size_t spareBytes);
  void ForEachState(const std::function<void(NodeState&)>& visit);

private:
  void Check(const Node& node, NodeState& state, const Watcher& watcher);
  NodeState& GetFile(const std::string& path, NodeId reader, const Watcher& watcher);
  void AddFile(const std::string& path, Recipe& recipe) const;
  bool IsCurrent(const NodeState& state) const;
  void Open(NodeState& state, const Watcher& watcher);

  const plugin::Registry& registry_;
  FileOpener open_;
  std::vector<Node> nodes_;
  std::map<NodeId, std::size_t> positions_;
  std::map<NodeId, NodeState> states_;
  /// The files that settings name and no node reads.
  std::map<std::string, NodeState> files_;
  UInt64 versions_ = 0;
};

}  // namespace vizlet::pipeline::detail
