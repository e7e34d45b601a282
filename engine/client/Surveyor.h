#pragma once

#include "engine/link/Protocol.h"

namespace vizlet::engine {

/// The account of the nodes' ranges over their time steps: which steps are known, from having been shown or
/// surveyed, and which is to be surveyed next. It outlives any engine.
class Surveyor {
public:
  /// It keeps each node's `OverTime` in `state` up to date.
  explicit Surveyor(State& state) : state_(state) {}

  /// Forgets what was found of the nodes that differ in `graph`, and of all that is made from them.
  void Change(const pipeline::Graph& graph);
  void SetWanted(std::set<NodeId> nodes) { wanted_ = std::move(nodes); }
  /// Takes note of a node's picture, which is of the graph's time.
  void NoteShown(NodeId id);

  /// Of a wanted node, the first step from the shown one on that is not known.
  std::optional<SurveyStep> FindNext() const;
  /// Makes `step` the one that the next two calls are about.
  void Start(const SurveyStep& step) { started_ = step; }
  /// A step that fails has no fields.
  void Finish(const Surveyed& found);
  /// Leaves the node at what is known so far, until it changes or `Resume` is called.
  void GiveUp();
  void GiveUpAll();
  void Resume();
  /// Whether a wanted node was given up with a step that is still not known.
  bool IsCutShort() const;
  /// Forgets all.
  void Restart();

private:
  struct Survey {
    /// The ranges of all fields at each known time, by which a change to a file or a plugin shows.
    std::map<Float64, std::vector<Range>> Steps;
    bool IsGivenUp = false;
  };

  void Record(const SurveyStep& step, const Surveyed& found);
  void Forget(NodeId id);

  State& state_;
  pipeline::Graph graph_;
  std::set<NodeId> wanted_;
  std::map<NodeId, Survey> surveys_;
  std::optional<SurveyStep> started_;
};

}  // namespace vizlet::engine
