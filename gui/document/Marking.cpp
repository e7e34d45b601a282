#include "gui/document/Marking.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <vizlet/core/Text.h>

#include "gui/document/Edits.h"

namespace vizlet::gui {
namespace {

/// The first filter that has parameters of all these names; null if there is none.
const engine::FilterDescription* FindFilterWith(const Session& session,
                                                std::initializer_list<const char*> names) {
  if (!session.GetState().Offers) return nullptr;
  for (const engine::FilterDescription& filter : session.GetState().Offers->Filters) {
    const auto has = [&](const char* name) {
      return std::ranges::count(filter.Parameters, name, &plugin::Parameter::Name) > 0;
    };
    if (std::ranges::all_of(names, has)) return &filter;
  }
  return nullptr;
}

const engine::FilterDescription* FindSelector(const Session& session) {
  return FindFilterWith(session, {"take", "where", "near", "region", "only-blocks", "invert"});
}

const engine::FilterDescription* FindHistorian(const Session& session) {
  return FindFilterWith(session, {"point", "on", "time", "block", "id"});
}

void AppendPlace(std::string& list, const Vec3f_64& place) {
  for (const Float64 number : place) list += (list.empty() ? "" : ",") + FormatNumber(number);
}

const char* NamePlace(cont::Field::Association place) {
  return place == cont::Field::Association::Points ? "points" : "cells";
}

void SetRules(Session& session, NodeId node, plugin::Settings rules) {
  std::erase_if(rules, [](const auto& rule) { return rule.second.empty(); });
  Session::Marking marking = session.GetMarking();
  if (marking.Node == node && marking.Rules == rules) return;
  if (marking.Node != 0) marking.Earlier.emplace_back(marking.Node, marking.Rules);
  session.SetMarking({node, std::move(rules), {}, std::move(marking.Earlier)});
}

}  // namespace

void Mark(Session& session, const Stroke& stroke, bool extends) {
  const Session::Marking& old = session.GetMarking();
  plugin::Settings rules = old.Rules;
  extends = extends && old.Node == stroke.Node && rules["take"] == stroke.Take &&
            (rules.contains("near") || rules.contains("region"));
  if (!extends) rules = {{"take", stroke.Take}};
  for (const Vec3f_64& place : stroke.Places)
    AppendPlace(rules[stroke.Places.size() == 1 ? "near" : "region"], place);
  std::string& blocks = rules["only-blocks"];
  if (stroke.Blocks.empty()) {
    blocks.clear();
  } else if (!extends || !blocks.empty()) {
    const std::vector<std::string> listed = SplitList(blocks);
    const std::set<std::string> known(listed.begin(), listed.end());
    for (const std::size_t block : stroke.Blocks) {
      if (!known.contains(std::to_string(block)))
        blocks += (blocks.empty() ? "" : ",") + std::to_string(block);
    }
  }
  SetRules(session, stroke.Node, rules);
}

Stroke MakeStroke(const Session::Pick& pick) {
  Stroke stroke{pick.Found.Of.Node, NamePlace(pick.Place), {}, {pick.Found.Position}};
  if (pick.Data->Blocks.size() > 1) stroke.Blocks = {pick.Found.Of.Block};
  return stroke;
}

void MarkWhere(Session& session, const std::string& take, const std::string& condition) {
  const Session::Marking& old = session.GetMarking();
  if (old.Rules.contains("region") || (old.Rules.contains("near") && take == "faces"))
    return ChangeMarking(session, "where", condition);
  const Node* node = session.FindSelected();
  while (node != nullptr && (session.FindData(node->Id) == nullptr || session.FindData(node->Id)->IsTable))
    node = session.GetGraph().Find(node->Parent);
  if (node == nullptr || condition.empty()) return ClearMarking(session);
  session.SetPick({});
  SetRules(session, node->Id, {{"take", take}, {"where", condition}});
}

void ChangeMarking(Session& session, const std::string& name, const std::string& value) {
  if (session.GetMarking().Node == 0) return;
  plugin::Settings rules = session.GetMarking().Rules;
  rules[name] = value;
  SetRules(session, session.GetMarking().Node, rules);
}

void ClearMarking(Session& session) {
  session.SetPick({});
  SetRules(session, 0, {});
}

void RestoreMarking(Session& session) {
  Session::Marking marking = session.GetMarking();
  if (marking.Earlier.empty()) return;
  std::tie(marking.Node, marking.Rules) = marking.Earlier.back();
  marking.Earlier.pop_back();
  marking.Found.reset();
  session.SetPick({});
  session.SetMarking(std::move(marking));
}

bool IsMarkingThePick(const Session& session) {
  if (!session.GetPick() || session.GetPick()->Found.Of.Node != session.GetMarking().Node) return false;
  plugin::Settings rules = session.GetMarking().Rules;
  rules.erase("only-blocks");
  std::string place;
  AppendPlace(place, session.GetPick()->Found.Position);
  return rules == plugin::Settings{{"take", NamePlace(session.GetPick()->Place)}, {"near", place}};
}

void FollowMarking(Session& session, QObject* owner) {
  struct Asked {
    UInt64 Opening = 0;
    std::shared_ptr<const engine::DataDescription> Data;
    /// One question is open at a time, so that the newest selection wins.
    bool IsOpen = false;
  };
  session.Watch(owner, [&session, asked = std::make_shared<Asked>()] {
    const Session::Marking& marking = session.GetMarking();
    const UInt64 opening = session.GetDocument().GetOpening();
    const bool isGone = marking.Node != 0 && session.GetGraph().Find(marking.Node) == nullptr;
    if (std::exchange(asked->Opening, opening) != opening || isGone) return session.SetMarking({});
    const std::shared_ptr<const engine::DataDescription>& data = session.GetNodeState(marking.Node).Data;
    const engine::FilterDescription* filter = FindSelector(session);
    if (!data || filter == nullptr || asked->IsOpen || IsMarkingThePick(session)) return;
    if (std::exchange(asked->Data, data) == data && marking.Found) return;
    asked->IsOpen = true;
    const engine::PreviewQuestion question{marking.Node, filter->Name, marking.Rules};
    session.UseEngine().Ask(question,
                            [&session, asked, question](const engine::Reply<engine::Preview>& reply) {
                              asked->IsOpen = false;
                              Session::Marking now = session.GetMarking();
                              if (now.Node != question.Node || now.Rules != question.Values) return;
                              now.Found = std::make_shared<engine::Reply<engine::Preview>>(reply);
                              session.SetMarking(std::move(now));
                            });
  });
}

bool CanExtractMarking(const Session& session) {
  const Session::Marking& marking = session.GetMarking();
  return FindSelector(session) != nullptr && session.GetGraph().Find(marking.Node) != nullptr &&
         !(marking.Found && marking.Found->Failed);
}

void ExtractMarking(Session& session) {
  if (!CanExtractMarking(session)) return;
  const Node node{.Parent = session.GetMarking().Node,
                  .Filter = FindSelector(session)->Name,
                  .Values = session.GetMarking().Rules};
  session.GetDocument().Edit("Extract the selection", [&](Graph& graph) {
    graph.Views[session.GetViewIndex()].Edit(node.Parent).IsVisible = false;
    AddToView(graph, session.GetViewIndex(), node);
  });
  ClearMarking(session);
}

bool CanAddHistory(const Session& session) {
  const std::shared_ptr<const Session::Pick>& pick = session.GetPick();
  return pick && pick->Place != cont::Field::Association::WholeDataSet && FindHistorian(session) != nullptr &&
         session.GetNodeState(pick->Found.Of.Node).Times.size() > 1;
}

void AddHistory(Session& session) {
  if (!CanAddHistory(session)) return;
  const Session::Pick& pick = *session.GetPick();
  const std::vector<Float64>& times = session.GetNodeState(pick.Found.Of.Node).Times;
  const std::string id = std::to_string(pick.Found.Index);
  Node node{
      .Name = (pick.Place == cont::Field::Association::Points ? "point " : "cell ") + id,
      .Parent = pick.Found.Of.Node,
      .Filter = FindHistorian(session)->Name,
      .Values = {{"on", NamePlace(pick.Place)},
                 {"id", id},
                 {"time", FormatNumber(times[pipeline::FindTimeStep(times, session.GetGraph().Time)])}}};
  AppendPlace(node.Values["point"], pick.Found.Position);
  if (pick.Data->Blocks.size() > 1) node.Values["block"] = std::to_string(pick.Found.Of.Block);
  session.GetDocument().Edit("Add a history",
                             [&](Graph& graph) { AddToView(graph, session.GetViewIndex(), node); });
}

}  // namespace vizlet::gui
