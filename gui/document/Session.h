#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <QPointer>

#include "engine/client/Client.h"
#include "engine/client/Documents.h"
#include "gui/document/Display.h"
#include "gui/document/Document.h"

namespace vizlet::gui {

/// What every part of the window works on: the document, the engine that keeps up with it, and the selection.
/// Parts never call each other. They change the session, and show it afresh when it tells them to.
class Session : public QObject {
public:
  explicit Session(engine::Client::Options options = {});

  Document& GetDocument() { return document_; }
  const Document& GetDocument() const { return document_; }
  const Graph& GetGraph() const { return document_.Get(); }
  /// The place in `Graph::Views` of the active view, which the panels show and change. A view that appears
  /// becomes the active one.
  std::size_t GetViewIndex() const { return std::min(view_, GetGraph().Views.size() - 1); }
  void ActivateView(std::size_t view);
  /// The active view, and how a node is shown in it.
  const pipeline::Figure& GetView() const { return GetGraph().Views[GetViewIndex()]; }
  bool IsVisible(NodeId node) const { return GetView().Get(node).IsVisible; }
  Display GetDisplay(NodeId node) const { return GetDisplay(GetViewIndex(), node); }
  /// How a node is shown in any of the views.
  Display GetDisplay(std::size_t view, NodeId node) const {
    return Display::Read(GetGraph().Views[view].Get(node).Display);
  }
  const engine::State& GetState() const { return engine_.GetState(); }
  /// For questions and orders, whose effect on the state is shown soon.
  engine::Client& UseEngine();

  const std::vector<engine::Sample>& GetSamples() const { return samples_; }

  /// Calls `show` soon after anything has changed, for as long as `owner` lives. Several changes make one
  /// call, and never from within the code that made them. It should cost little if its part is unchanged.
  void Watch(QObject* owner, std::function<void()> show);
  /// Whether the engine has nothing left to do, and all has been shown.
  bool IsSettled() const { return IsShown() && !GetState().IsSurveying; }
  /// Whether the pictures are those of the document, although ranges over time may still grow.
  bool IsShown() const { return !GetState().IsBusy && !isShowDue_; }

  /// 0 only while there are no nodes. A node that appears is selected.
  NodeId GetSelection() const { return selection_; }
  const Node* FindSelected() const { return GetGraph().Find(selection_); }
  void Select(NodeId node);

  /// A blank state for a node that does not exist.
  const engine::NodeState& GetNodeState(NodeId node) const;
  /// The last good result; null if there has been none.
  const engine::DataDescription* FindData(NodeId node) const { return GetNodeState(node).Data.get(); }
  /// Whether a node has failed, or was stopped, so that any result it has is not that of its settings.
  bool IsStale(NodeId node) const { return GetNodeState(node).Now >= engine::Status::Failed; }
  /// Whether its picture is one, whatever was asked for.
  bool IsVolume(NodeId node) const;
  /// Null for a file, and while the plugin is not loaded.
  const engine::FilterDescription* FindFilter(const Node& node) const;
  /// What can be chosen of a node's file; nothing until that has been opened.
  const engine::FileOffer& GetOffer(const Node& node) const;

  /// The nodes of a view that are visible and can be drawn. Until a filter has a result, its input stands in
  /// for it.
  std::vector<NodeId> ListDrawn(std::size_t view) const;
  /// The nodes that the active view draws.
  std::vector<NodeId> ListDrawn() const { return ListDrawn(GetViewIndex()); }

  /// The point or cell that the user last clicked, for as long as its data is the same.
  struct Pick {
    engine::Picked Found;
    cont::Field::Association Place;
    std::shared_ptr<const engine::DataDescription> Data;
  };
  const std::shared_ptr<const Pick>& GetPick() const { return pick_; }
  void SetPick(std::shared_ptr<const Pick> pick);

  /// The points, cells or faces that the user has selected in a node. `Marking.h` changes it.
  struct Marking {
    /// 0 while nothing is selected.
    NodeId Node = 0;
    plugin::Settings Rules = {};
    /// Null until the engine has applied the rules.
    std::shared_ptr<const engine::Reply<engine::Preview>> Found = {};
    std::vector<std::pair<NodeId, plugin::Settings>> Earlier = {};
  };
  const Marking& GetMarking() const { return marking_; }
  void SetMarking(Marking marking);

private:
  void FollowDocument();
  void FollowEngine();
  void SubmitGraph(bool isChanged);
  void ShowSoon();
  bool CanDraw(std::size_t view, const Node& node) const;
  /// Adds the pictures that a view needs.
  void AddWanted(std::size_t view, engine::Wanted& wanted) const;

  std::vector<engine::Sample> samples_;
  Document document_;
  std::vector<std::pair<QPointer<QObject>, std::function<void()>>> watchers_;
  bool isShowDue_ = false;
  NodeId selection_ = 0;
  std::size_t view_ = 0;
  /// How many views there were at the last change.
  std::size_t views_ = 1;
  /// Each node's parent as it was at the last change.
  std::map<NodeId, NodeId> parents_;
  engine::Wanted wanted_;
  std::shared_ptr<const Pick> pick_;
  Marking marking_;
  /// Last, so that its thread ends first.
  engine::Client engine_;
};

}  // namespace vizlet::gui
