#include "gui/document/Session.h"

#include <algorithm>

#include "gui/document/Coloring.h"

// A change of the document and news from the engine both end in `SubmitGraph`. That works out which pictures
// the views need, among them those of inputs that stand in for a failed filter, tells the engine, and queues
// one round of the watchers.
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

void Session::ActivateView(std::size_t view) {
  if (view < GetGraph().Views.size() && std::exchange(view_, view) != view) ShowSoon();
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

void Session::SetMarking(Marking marking) {
  marking_ = std::move(marking);
  ShowSoon();
}

bool Session::CanDraw(std::size_t view, const Node& node) const {
  const engine::NodeState& state = GetNodeState(node.Id);
  return state.Data && (state.Picture || GetDisplay(view, node.Id).Look == Style::Outline);
}

std::vector<NodeId> Session::ListDrawn(std::size_t view) const {
  std::vector<NodeId> drawn;
  for (const Node& node : GetGraph().Nodes) {
    const Node* shown = GetGraph().Views[view].Get(node.Id).IsVisible ? &node : nullptr;
    while (shown != nullptr && !CanDraw(view, *shown)) shown = GetGraph().Find(shown->Parent);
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
  // A pipeline that is opened starts at its first view.
  const bool gainsView = graph.Views.size() > std::exchange(views_, graph.Views.size()) && !parents_.empty();
  view_ = gainsView ? views_ - 1 : GetViewIndex();
  parents_ = std::move(parents);
  SubmitGraph(true);
}

void Session::FollowEngine() {
  engine_.Update();
  SubmitGraph(false);
}

void Session::AddWanted(std::size_t view, engine::Wanted& wanted) const {
  const Graph& graph = GetGraph();
  const auto want = [&](const Node& node) {
    const std::optional<Style> style = GetDisplay(view, node.Id).Look;
    if (style == Style::Outline) return;
    using enum engine::DrawAs;
    const engine::DrawAs kind = style == Style::Volume       ? Volume
                                : !style && node.Parent == 0 ? Either
                                                             : Surface;
    // A node has one picture for all views, which is a volume if any of them asks for that.
    engine::DrawAs& shared = wanted.try_emplace(node.Id, kind).first->second;
    if (kind == Volume || shared == Either) shared = kind;
  };
  for (const NodeId standIn : ListDrawn(view)) want(*graph.Find(standIn));
  for (const Node& node : graph.Nodes) {
    if (!graph.Views[view].Get(node.Id).IsVisible) continue;
    want(node);
    // A picture of the input is only made for a filter that will have none of its own.
    const engine::Status status = GetNodeState(node.Id).Now;
    if (status != engine::Status::Failed && status != engine::Status::Blocked) continue;
    const Node* standIn = &node;
    while (standIn != nullptr && !CanDraw(view, *standIn) &&
           GetNodeState(standIn->Id).Now != engine::Status::Done)
      standIn = graph.Find(standIn->Parent);
    if (standIn != nullptr) want(*standIn);
  }
}

void Session::SubmitGraph(bool isChanged) {
  const Graph& graph = GetGraph();
  engine::Wanted wanted;
  for (std::size_t view = 0; view < graph.Views.size(); ++view) AddWanted(view, wanted);
  if (isChanged || wanted != wanted_) engine_.Submit(graph, wanted);
  wanted_ = std::move(wanted);
  engine_.Study(ListStudies(*this));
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
