#include "gui/document/Edits.h"

#include <algorithm>
#include <filesystem>

#include <vizlet/plugin/Settings.h>

#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

/// The command line asks for a name where several fields fit; the window makes a guess, which the form shows.
plugin::Settings GuessFields(const engine::FilterDescription& filter, const engine::DataDescription& input,
                             const std::string& likelyField) {
  const plugin::Settings choices = plugin::SettleChoices(filter.Parameters, {});
  plugin::Settings values;
  for (const plugin::Parameter& parameter : filter.Parameters) {
    if (!plugin::IsInUse(parameter, choices)) continue;
    if (const std::string field = GuessField(parameter, input, likelyField); !field.empty())
      values[parameter.Name] = field;
  }
  return values;
}

/// An absolute path that ends in a name, which a folder's need not.
std::string NormalizeInput(const std::string& file) {
  const std::filesystem::path path = std::filesystem::absolute(file).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

void SetVisible(Graph& graph, std::size_t view, NodeId node, bool isVisible) {
  if (graph.Find(node) != nullptr) graph.Views[view].Edit(node).IsVisible = isVisible;
}

/// As `EditNode`, for a change that reaches beyond the node.
void EditAround(Session& session, NodeId node, const QString& what, const Document::Change& change) {
  if (const Node* found = session.GetGraph().Find(node))
    session.GetDocument().Adjust(what + ' ' + ToQt(found->Name), change);
}

}  // namespace

bool NeedsField(const plugin::Parameter& parameter) {
  return parameter.Kind == plugin::ParameterKind::Field && parameter.Default.empty() &&
         !parameter.Fits.IsOptional;
}

std::string GuessField(const plugin::Parameter& parameter, const engine::DataDescription& input,
                       const std::string& likelyField) {
  if (!NeedsField(parameter)) return {};
  const std::vector<std::string> names = engine::ListFittingFields(parameter, input);
  if (names.size() < 2) return {};
  if (std::ranges::count(names, likelyField) > 0) return likelyField;
  const auto isMeasured = [&](const std::string& name) {
    const engine::FieldDescription* field = input.FindField(name);
    return field != nullptr && !field->Header.HoldsLabels() &&
           !field->Header.HasRole(cont::FieldRole::Normals);
  };
  const auto measured = std::ranges::find_if(names, isMeasured);
  return measured != names.end() ? *measured : names.front();
}

NodeId AddToView(Graph& graph, std::size_t view, Node node) {
  const NodeId id = graph.Add(std::move(node));
  graph.Views.front().Items.pop_back();
  SetVisible(graph, view, id, true);
  return id;
}

void AppendChain(Graph& graph, const std::string& file, const std::vector<pipeline::Step>& steps,
                 std::size_t view) {
  NodeId last = graph.Output != 0 || graph.Nodes.empty() ? graph.Output : graph.Nodes.back().Id;
  if (!file.empty()) last = AddToView(graph, view, {.File = NormalizeInput(file)});
  for (const pipeline::Step& step : steps) {
    SetVisible(graph, view, last, false);
    last = AddToView(graph, view, {.Parent = last, .Filter = step.Filter, .Values = step.Values});
    graph.Output = 0;
  }
}

void ShowInputIfTable(Session& session, NodeId node) {
  auto* wait = new QObject(&session);
  const int step = session.GetDocument().GetHistory().index();
  session.Watch(wait, [&session, node, step, wait, view = session.GetViewIndex()] {
    const engine::DataDescription* data = session.FindData(node);
    const bool isLastStep = session.GetDocument().GetHistory().index() == step;
    if (isLastStep && data == nullptr) return;
    delete wait;
    if (!isLastStep || !data->IsTable) return;
    Document& document = session.GetDocument();
    const bool wasModified = document.IsModified();
    document.Amend([&](Graph& graph) {
      SetVisible(graph, std::min(view, graph.Views.size() - 1), graph.Find(node)->Parent, true);
    });
    if (!wasModified) document.MarkSaved(document.GetPath());
  });
}

void AddFilter(Session& session, const engine::FilterDescription& filter, const std::string& likelyField) {
  Node node{.Filter = filter.Name};
  const Node* input = filter.IsSource ? nullptr : session.FindSelected();
  bool hidesInput = false;
  if (input != nullptr) {
    node.Parent = input->Id;
    if (const engine::DataDescription* data = session.FindData(input->Id))
      node.Values = GuessFields(filter, *data, likelyField);
    hidesInput = session.IsVisible(input->Id) && session.GetDisplay(input->Id).Look != Style::Outline;
  }
  session.GetDocument().Edit("Add " + ToQt(filter.Name), [&](Graph& graph) {
    if (hidesInput) SetVisible(graph, session.GetViewIndex(), node.Parent, false);
    node.Id = AddToView(graph, session.GetViewIndex(), node);
  });
  if (hidesInput) ShowInputIfTable(session, node.Id);
}

void ReplaceFile(Session& session, NodeId node, const std::string& file) {
  EditNode(session, node, "Change the file of", [&](Node& edited) {
    if (edited.Name == FileNameOf(edited.File)) edited.Name = FileNameOf(NormalizeInput(file));
    edited.File = NormalizeInput(file);
  });
}

void ToggleVisible(Session& session, NodeId node) {
  const bool isVisible = session.IsVisible(node);
  EditAround(session, node, isVisible ? "Hide" : "Show",
             [&](Graph& graph) { SetVisible(graph, session.GetViewIndex(), node, !isVisible); });
}

void RemoveNode(Session& session, NodeId node) {
  const Node* found = session.GetGraph().Find(node);
  if (found == nullptr) return;
  session.GetDocument().Edit("Remove " + ToQt(found->Name), [&](Graph& graph) {
    for (std::size_t view = 0; view < graph.Views.size(); ++view) {
      if (graph.Views[view].Get(node).IsVisible) SetVisible(graph, view, found->Parent, true);
    }
    graph.Remove(node);
  });
}

void DuplicateNode(Session& session, NodeId node) {
  if (const Node* found = session.GetGraph().Find(node))
    session.GetDocument().Edit("Duplicate " + ToQt(found->Name), [&](Graph& graph) {
      const NodeId copy = graph.Duplicate(node);
      for (std::size_t view = 0; view < graph.Views.size(); ++view) {
        if (view != session.GetViewIndex()) SetVisible(graph, view, copy, false);
      }
    });
}

void SetInput(Session& session, NodeId node, const std::string& parameter, NodeId input) {
  const Node* found = session.GetGraph().Find(node);
  if (found == nullptr || !session.GetGraph().CanUse(node, input)) return;
  session.GetDocument().Edit("Change the input of " + ToQt(found->Name),
                             [&](Graph& graph) { graph.SetInput(node, parameter, input); });
}

void EditNode(Session& session, NodeId node, const QString& what, const std::function<void(Node&)>& change) {
  EditAround(session, node, what, [&](Graph& graph) { change(*graph.Find(node)); });
}

void EditDisplay(Session& session, NodeId node, const std::function<void(Display&)>& change) {
  EditAround(session, node, "Change the display of", [&](Graph& graph) {
    Display display = session.GetDisplay(node);
    change(display);
    if (display != session.GetDisplay(node))
      display.WriteInto(graph.Views[session.GetViewIndex()].Edit(node).Display);
  });
}

void EditScenery(Session& session, const QString& what, const std::function<void(Scenery&)>& change) {
  session.GetDocument().Edit(what, [&](Graph& graph) {
    pipeline::Properties& options = graph.Views[session.GetViewIndex()].Options;
    Scenery scenery = Scenery::Read(options);
    change(scenery);
    scenery.WriteInto(options);
  });
}

std::size_t GetTimeStep(const Session& session) {
  return pipeline::FindTimeStep(session.GetState().Times, session.GetGraph().Time);
}

void SetTimeStep(Session& session, std::size_t step) {
  const std::vector<Float64>& times = session.GetState().Times;
  if (step >= times.size()) return;
  const std::optional<Float64> time = step == 0 ? std::nullopt : std::optional(times[step]);
  session.GetDocument().Adjust("Change the time", [&](Graph& graph) { graph.Time = time; });
}

}  // namespace vizlet::gui
