#pragma once

#include <set>

#include "engine/link/Protocol.h"

namespace vizlet::engine {

/// The account of the nodes: what the window wants of each, what engines have said of it, and which must not
/// be run. It outlives any engine.
class Ledger {
public:
  /// It keeps the nodes and times of `state` up to date.
  explicit Ledger(State& state) : state_(state) {}

  /// Takes the newest wishes. True if the engine has anything to do about them.
  bool Change(const pipeline::Graph& graph, const Wanted& wanted);
  /// The order to run them, with the nodes that are shown first. What the engine says from now on is about
  /// these.
  RunGraph MakeOrder();
  /// Whether a node has changed, or gone, since that order.
  bool IsStale(NodeId id) const { return stale_.contains(id); }
  /// Whether nothing that is shown needs a node, while something that is shown waits for a new order.
  bool IsInTheWay(NodeId id) const;
  /// Null if there is none.
  const pipeline::Node* Find(NodeId id) const { return graph_.Find(id); }

  void Start(NodeId id);
  void Record(Outcome outcome);
  /// A node that awaits its normals; 0 if none does.
  NodeId FindUnshaded() const { return unshaded_.empty() ? 0 : *unshaded_.begin(); }
  void GiveUpNormals(NodeId id) { unshaded_.erase(id); }

  /// Keeps a node from running until it changes.
  void Skip(NodeId id, const Skipped& skipped);
  /// Skips all that is not done, as cancelled. `running` is what the engine was at, if anything.
  void Cancel(const std::optional<Working>& running);
  void Retry();
  /// The engine has stopped short or has gone, so nothing is running.
  void Interrupt();
  /// The engine has gone, and its serials mean nothing to the next.
  void ForgetEngine();

private:
  /// Whether it is a file, or names one in a setting.
  bool ReadsFile(const pipeline::Node& node) const;
  /// The nodes that are in a view or a chart, and all that they are made from.
  std::set<NodeId> ListShown() const;
  void BlockDownstream();
  void CollectTimes();

  State& state_;
  pipeline::Graph graph_;
  Wanted wanted_;
  std::map<NodeId, Held> held_;
  std::map<NodeId, Skipped> skipped_;
  bool refreshes_ = false;
  std::set<NodeId> unshaded_;
  /// What was ordered.
  Wanted ordered_;
  std::set<NodeId> stale_;
  /// Those of the stale nodes whose ids now stand for something else.
  std::set<NodeId> replaced_;
};

}  // namespace vizlet::engine
