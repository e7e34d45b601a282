#include "engine/client/Ledger.h"

#include <algorithm>

#include "engine/client/Offers.h"

namespace vizlet::engine {
namespace {

/// Puts the fields of a drawing that has only those on the surfaces that are `shown`. False if those are
/// gone.
bool CompleteDrawing(Drawing& drawing, const Drawing* shown) {
  if (drawing.Blocks.empty() || !drawing.Blocks[0].Data.IsTable()) return true;
  if (shown == nullptr || shown->Surfaces != drawing.Surfaces) return false;
  const auto isNormals = [](const cont::Field& field) {
    return field.IsPointField() && field.HasRole(cont::FieldRole::Normals);
  };
  for (auto old = shown->Blocks.begin(); DrawnBlock & block : drawing.Blocks) {
    const cont::DataSet& surface = (old++)->Data;
    block.Data.CopyStructure(surface);
    for (const cont::Field& field : std::exchange(block.NewFields, {})) block.Data.AddField(field);
    const auto shading = std::ranges::find_if(surface.GetFields(), isNormals);
    if (shading != surface.GetFields().end() && std::ranges::none_of(block.Data.GetFields(), isNormals))
      block.Data.AddField(*shading);
  }
  return true;
}

}  // namespace

bool Ledger::Change(const pipeline::Graph& graph, const Wanted& wanted) {
  std::set<NodeId> changed;
  for (const pipeline::Node& old : graph_.Nodes) {
    const pipeline::Node* node = graph.Find(old.Id);
    if (node != nullptr && node->File == old.File && node->Filter == old.Filter) continue;
    state_.Nodes.erase(old.Id);
    held_.erase(old.Id);
    replaced_.insert(old.Id);
    changed.insert(old.Id);
  }
  for (const pipeline::Node& node : graph.Nodes) {
    const pipeline::Node* old = graph_.Find(node.Id);
    NodeState& known = state_.Nodes[node.Id];
    // The times of a file that is still being read are not known yet.
    const bool mayMove =
        graph.Time != graph_.Time &&
        ((known.Now != Status::Done && known.Now != Status::Failed && !known.Data && ReadsFile(node)) ||
         pipeline::FindTimeStep(known.Times, graph.Time) != pipeline::FindTimeStep(known.Times, graph_.Time));
    const auto isChanged = [&](NodeId id) { return changed.contains(id); };
    if (old == nullptr || old->Parent != node.Parent || old->Values != node.Values ||
        old->Inputs != node.Inputs || mayMove || isChanged(node.Id) ||
        std::ranges::any_of(node.ListInputs(), isChanged)) {
      changed.insert(node.Id);
      known.Now = Status::Waiting;
      known.Cause = {};
    }
    if (!wanted.contains(node.Id)) {
      known.Picture.reset();
      held_[node.Id].Drawn = held_[node.Id].Surfaces = 0;
      unshaded_.erase(node.Id);
    }
  }
  for (const NodeId id : changed) {
    skipped_.erase(id);
    unshaded_.erase(id);
    stale_.insert(id);
  }
  const bool isNew = !changed.empty() || wanted != wanted_;
  graph_ = graph;
  wanted_ = wanted;
  CollectTimes();
  return isNew;
}

RunGraph Ledger::MakeOrder() {
  stale_.clear();
  replaced_.clear();
  ordered_ = wanted_;
  RunGraph order{graph_, wanted_, held_, skipped_, std::exchange(refreshes_, false)};
  std::stable_partition(
      order.Graph.Nodes.begin(), order.Graph.Nodes.end(),
      [shown = ListShown()](const pipeline::Node& node) { return shown.contains(node.Id); });
  return order;
}

std::set<NodeId> Ledger::ListShown() const {
  std::set<NodeId> shown;
  for (const auto& picture : wanted_) shown.insert(picture.first);
  for (const auto* figures : {&graph_.Views, &graph_.Charts}) {
    for (const pipeline::Figure& figure : *figures) {
      for (const pipeline::Item& item : figure.Items) {
        if (item.IsVisible) shown.insert(item.Node);
      }
    }
  }
  for (auto node = graph_.Nodes.rbegin(); node != graph_.Nodes.rend(); ++node) {
    if (shown.contains(node->Id)) std::ranges::copy(node->ListInputs(), std::inserter(shown, shown.end()));
  }
  return shown;
}

bool Ledger::IsInTheWay(NodeId id) const {
  const std::set<NodeId> shown = ListShown();
  const auto waits = [&](NodeId other) {
    const auto wanted = wanted_.find(other);
    const auto ordered = ordered_.find(other);
    return IsStale(other) ||
           (wanted != wanted_.end() && (ordered == ordered_.end() || ordered->second != wanted->second));
  };
  return !shown.contains(id) && std::ranges::any_of(shown, waits);
}

void Ledger::Start(NodeId id) {
  if (!state_.Nodes.contains(id) || IsStale(id)) return;
  // The engine has found that its plugin or its file has changed.
  skipped_.erase(id);
  state_.Nodes[id].Now = Status::Running;
  state_.Nodes[id].Cause = {};
}

void Ledger::Record(Outcome outcome) {
  const NodeId id = outcome.Node;
  if (!state_.Nodes.contains(id) || replaced_.contains(id)) return;
  NodeState& known = state_.Nodes[id];
  // A stale result is still newer than what is shown, and is what keeps pictures coming under a slider.
  if (!IsStale(id)) {
    known.Now = outcome.Now;
    known.Cause = std::move(outcome.Cause);
  }
  if (outcome.Data) {
    known.Data = std::make_shared<const DataDescription>(std::move(*outcome.Data));
    if (const std::string& file = graph_.Find(id)->File; !file.empty())
      AddNamesOf(*known.Data, state_.Files[file]);
    known.Report = std::move(outcome.Report);
    known.Times = std::move(outcome.Times);
    held_[id].Described = outcome.Serial;
    CollectTimes();
  }
  if (outcome.Picture && wanted_.contains(id) && CompleteDrawing(*outcome.Picture, known.Picture.get())) {
    held_[id].Surfaces = outcome.Picture->Surfaces;
    known.Picture = std::make_shared<const Drawing>(std::move(*outcome.Picture));
    held_[id].Drawn = outcome.Serial;
    held_[id].Kind = ordered_[id];
  }
  if (outcome.Marks) known.Marks = std::move(*outcome.Marks);
  unshaded_.erase(id);
  if (known.Now == Status::Done && known.Picture && known.Picture->AwaitsNormals) unshaded_.insert(id);
}

void Ledger::Skip(NodeId id, const Skipped& skipped) {
  if (!state_.Nodes.contains(id)) return;
  skipped_[id] = skipped;
  unshaded_.erase(id);
  state_.Nodes[id].Now = skipped.Now;
  state_.Nodes[id].Cause = skipped.Cause;
  BlockDownstream();
}

void Ledger::Cancel(const std::optional<Working>& running) {
  BlockDownstream();
  for (const pipeline::Node& node : graph_.Nodes) {
    const Status now = state_.Nodes[node.Id].Now;
    if (now == Status::Running && running && running->What.Node == node.Id) {
      Skip(node.Id, {Status::Cancelled, {}, running->Stamp});
    } else if (now == Status::Running || now == Status::Waiting) {
      Skip(node.Id, {});
    }
    stale_.insert(node.Id);
    replaced_.insert(node.Id);
  }
  unshaded_.clear();
}

void Ledger::Retry() {
  skipped_.clear();
  refreshes_ = true;
  for (auto& [id, known] : state_.Nodes) {
    if (known.Now == Status::Done || known.Now == Status::Running) continue;
    known.Now = Status::Waiting;
    known.Cause = {};
    stale_.insert(id);
  }
}

void Ledger::Interrupt() {
  for (auto& [id, known] : state_.Nodes) {
    if (known.Now == Status::Running) known.Now = Status::Waiting;
  }
}

void Ledger::ForgetEngine() {
  Interrupt();
  held_.clear();
  unshaded_.clear();
}

bool Ledger::ReadsFile(const pipeline::Node& node) const {
  return !node.File.empty() || (state_.Offers && !state_.Offers->ListFilesOf({node}).empty());
}

void Ledger::BlockDownstream() {
  const auto isStopped = [&](NodeId id) { return state_.Nodes[id].Now >= Status::Failed; };
  for (const pipeline::Node& node : graph_.Nodes) {
    if (std::ranges::none_of(node.ListInputs(), isStopped)) continue;
    state_.Nodes[node.Id].Now = Status::Blocked;
    state_.Nodes[node.Id].Cause = {};
  }
}

void Ledger::CollectTimes() {
  std::set<Float64> times;
  for (const pipeline::Node& node : graph_.Nodes) {
    const std::vector<Float64>& own = state_.Nodes[node.Id].Times;
    // A filter whose main input has no times takes those of a file that it names.
    if (node.Parent == 0 || (state_.Nodes[node.Parent].Times.empty() && ReadsFile(node)))
      times.insert(own.begin(), own.end());
  }
  state_.Times.assign(times.begin(), times.end());
}

}  // namespace vizlet::engine
