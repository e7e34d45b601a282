#include "gui/document/Session.h"

#include <algorithm>

namespace vizlet::gui {

Session::Session(engine::Client::Options options)
    : samples_(engine::ListSamples(options.ProgramFolder)),
      document_([this] { FollowDocument(); }),
      engine_(std::move(options), [this] {
        QMetaObject::invokeMethod(
            this, [this] { FollowEngine(); }, Qt::QueuedConnection);
      }) {}

engine::Client& Session::UseEngine() {
  ShowSoon();
  return engine_;
}

void Session::Watch(QObject* owner, std::function<void()> show) {
  std::erase_if(watchers_, [](const auto& watcher) { return watcher.first.isNull(); });
  watchers_.emplace_back(owner, std::move(show));
  ShowSoon();
}

void Session::Select(NodeId node) {
  if (node == selection_ || GetGraph().Find(node) == nullptr) return;
  selection_ = node;
  ShowSoon();
}

const engine::NodeState& Session::GetNodeState(NodeId node) const {
  static const engine::NodeState blank;
  const auto found = GetState().Nodes.find(node);
  return found == GetState().Nodes.end() ? blank : found->second;
}

bool Session::IsVolume(NodeId node) const {
  const std::shared_ptr<const engine::Drawing>& picture = GetNodeState(node).Picture;
  return picture && picture->Kind == engine::DrawAs::Volume;
}

const engine::FilterDescription* Session::FindFilter(const Node& node) const {
  return GetState().Offers ? GetState().Offers->FindFilter(node.Filter) : nullptr;
}

const engine::FileOffer& Session::GetOffer(const Node& node) const {
  static const engine::FileOffer blank;
  const auto found = GetState().Files.find(node.File);
  return found == GetState().Files.end() ? blank : found->second;
}

void Session::SetPick(std::shared_ptr<const Pick> pick) {
  pick_ = std::move(pick);
  ShowSoon();
}

bool Session::CanDraw(const Node& node) const {
  const engine::NodeState& state = GetNodeState(node.Id);
  return state.Data && (state.Picture || GetDisplay(node.Id).Look == Style::Outline);
}

std::vector<NodeId> Session::ListDrawn() const {
  std::vector<NodeId> drawn;
  for (const Node& node : GetGraph().Nodes) {
    const Node* shown = IsVisible(node.Id) ? &node : nullptr;
    while (shown != nullptr && !CanDraw(*shown)) shown = GetGraph().Find(shown->Parent);
    if (shown != nullptr && std::ranges::count(drawn, shown->Id) == 0) drawn.push_back(shown->Id);
  }
  return drawn;
}

void Session::FollowDocument() {
  const Graph& graph = GetGraph();
  while (selection_ != 0 && graph.Find(selection_) == nullptr) selection_ = parents_[selection_];
  std::map<NodeId, NodeId> parents;
  for (const Node& node : graph.Nodes) {
    parents[node.Id] = node.Parent;
    if (!parents_.contains(node.Id)) selection_ = node.Id;
  }
  if (selection_ == 0 && !graph.Nodes.empty()) selection_ = graph.Nodes.back().Id;
  parents_ = std::move(parents);
  SubmitGraph(true);
}

void Session::FollowEngine() {
  engine_.Update();
  SubmitGraph(false);
}

void Session::SubmitGraph(bool isChanged) {
  const Graph& graph = GetGraph();
  engine::Wanted wanted;
  const auto want = [&](const Node& node) {
    const std::optional<Style> style = GetDisplay(node.Id).Look;
    if (style == Style::Outline) return;
    using enum engine::DrawAs;
    wanted[node.Id] = style == Style::Volume ? Volume : !style && node.Parent == 0 ? Either : Surface;
  };
  for (const NodeId standIn : ListDrawn()) want(*graph.Find(standIn));
  for (const Node& node : graph.Nodes) {
    if (!IsVisible(node.Id)) continue;
    want(node);
    // A picture of the input is only made for a filter that will have none of its own.
    const engine::Status status = GetNodeState(node.Id).Now;
    if (status != engine::Status::Failed && status != engine::Status::Blocked) continue;
    const Node* standIn = &node;
    while (standIn != nullptr && !CanDraw(*standIn) && GetNodeState(standIn->Id).Now != engine::Status::Done)
      standIn = graph.Find(standIn->Parent);
    if (standIn != nullptr) want(*standIn);
  }
  if (isChanged || wanted != wanted_) engine_.Submit(graph, wanted);
  wanted_ = std::move(wanted);
  if (pick_ && pick_->Data != GetNodeState(pick_->Found.Of.Node).Data) pick_.reset();
  ShowSoon();
}

void Session::ShowSoon() {
  if (std::exchange(isShowDue_, true)) return;
  const auto showAll = [this] {
    isShowDue_ = false;
    // A copy, since showing may make or end a watcher.
    for (const auto& [owner, show] : std::vector(watchers_)) {
      if (!owner.isNull()) show();
    }
  };
  QMetaObject::invokeMethod(this, showAll, Qt::QueuedConnection);
}

}  // namespace vizlet::gui
