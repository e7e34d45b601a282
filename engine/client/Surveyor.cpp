#include "engine/client/Surveyor.h"

#include <algorithm>

namespace vizlet::engine {

void Surveyor::Change(const pipeline::Graph& graph) {
  std::set<NodeId> changed;
  for (const pipeline::Node& old : graph_.Nodes) {
    const pipeline::Node* node = graph.Find(old.Id);
    if (node == nullptr || node->File != old.File || node->Filter != old.Filter ||
        node->Parent != old.Parent || node->Values != old.Values || node->Inputs != old.Inputs ||
        std::ranges::any_of(old.ListInputs(), [&](NodeId input) { return changed.contains(input); })) {
      changed.insert(old.Id);
      Forget(old.Id);
    }
  }
  graph_.Nodes = graph.Nodes;
  graph_.Time = graph.Time;
}

void Surveyor::NoteShown(NodeId id) {
  const auto known = state_.Nodes.find(id);
  if (known == state_.Nodes.end() || known->second.Times.size() < 2 || !known->second.Picture) return;
  const std::vector<Float64>& times = known->second.Times;
  Record({id, times[pipeline::FindTimeStep(times, graph_.Time)]},
         {known->second.Picture->Whole, known->second.Picture->Drawn.Box});
}

std::optional<SurveyStep> Surveyor::FindNext() const {
  for (const NodeId id : wanted_) {
    const auto known = state_.Nodes.find(id);
    if (known == state_.Nodes.end() || known->second.Now != Status::Done) continue;
    const auto survey = surveys_.find(id);
    if (survey != surveys_.end() && survey->second.IsGivenUp) continue;
    const std::vector<Float64>& times = known->second.Times;
    const std::size_t shown = pipeline::FindTimeStep(times, graph_.Time);
    for (std::size_t ahead = 0; ahead < times.size(); ++ahead) {
      const Float64 time = times[(shown + ahead) % times.size()];
      if (survey == surveys_.end() || !survey->second.Steps.contains(time)) return SurveyStep{id, time};
    }
  }
  return {};
}

void Surveyor::Finish(const Surveyed& found) {
  if (const std::optional<SurveyStep> step = std::exchange(started_, {})) Record(*step, found);
}

void Surveyor::GiveUp() {
  if (const std::optional<SurveyStep> step = std::exchange(started_, {}))
    surveys_[step->Node].IsGivenUp = true;
}

void Surveyor::GiveUpAll() {
  for (const NodeId id : wanted_) surveys_[id].IsGivenUp = true;
}

void Surveyor::Resume() {
  for (auto& [id, survey] : surveys_) survey.IsGivenUp = false;
}

bool Surveyor::IsCutShort() const {
  return std::ranges::any_of(wanted_, [&](NodeId id) {
    const auto survey = surveys_.find(id);
    const auto known = state_.Nodes.find(id);
    return survey != surveys_.end() && survey->second.IsGivenUp && known != state_.Nodes.end() &&
           std::ranges::any_of(known->second.Times,
                               [&](Float64 time) { return !survey->second.Steps.contains(time); });
  });
}

void Surveyor::Restart() {
  for (const pipeline::Node& node : graph_.Nodes) Forget(node.Id);
}

void Surveyor::Record(const SurveyStep& step, const Surveyed& found) {
  std::vector<Range> ranges;
  for (const FieldDescription& field : found.Fields)
    ranges.insert(ranges.end(), field.Ranges.begin(), field.Ranges.end());
  const auto& steps = surveys_[step.Node].Steps;
  if (const auto old = steps.find(step.Time); old != steps.end() && old->second != ranges) Forget(step.Node);
  surveys_[step.Node].Steps[step.Time] = std::move(ranges);
  NodeState& known = state_.Nodes[step.Node];
  for (const FieldDescription& field : found.Fields) Include(field, known.OverTime);
  known.BoxOverTime.Include(found.Box);
  known.SurveyedSteps = surveys_[step.Node].Steps.size();
}

void Surveyor::Forget(NodeId id) {
  surveys_.erase(id);
  if (started_ && started_->Node == id) started_.reset();
  if (const auto known = state_.Nodes.find(id); known != state_.Nodes.end()) {
    known->second.OverTime.clear();
    known->second.BoxOverTime = {};
    known->second.SurveyedSteps = 0;
  }
}

}  // namespace vizlet::engine
