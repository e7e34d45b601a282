#pragma once

#include <vizlet/pipeline/Step.h>

#include "gui/document/Session.h"

// The changes that the window's parts make to the document. One to a node that is gone does nothing.
namespace vizlet::gui {

/// Appends a file, unless `file` is empty, and then a chain of filters of which only the last is visible in
/// `view`. Without a file, the chain continues from the graph's output.
void AppendChain(Graph& graph, const std::string& file, const std::vector<pipeline::Step>& steps,
                 std::size_t view = 0);

/// Adds a node that only one view shows.
NodeId AddToView(Graph& graph, std::size_t view, Node node);

/// Shows the node's input once the node turns out to give a table, which would leave the view empty.
void ShowInputIfTable(Session& session, NodeId node);

/// Whether it is a field parameter without a default that the filter cannot do without.
bool NeedsField(const plugin::Parameter& parameter);

/// Where several fields of `input` fit a parameter: `likelyField` if it is one of them, or else the first
/// that holds neither ids nor normals. Empty where there is no choice, or no field is needed.
std::string GuessField(const plugin::Parameter& parameter, const engine::DataDescription& input,
                       const std::string& likelyField);

/// Adds a filter of the selected node, which is hidden unless the result turns out to be a table, or adds a
/// source. Its fields are guessed.
void AddFilter(Session& session, const engine::FilterDescription& filter, const std::string& likelyField);

/// A node that was named after its file is renamed too.
void ReplaceFile(Session& session, NodeId node, const std::string& file);

void ToggleVisible(Session& session, NodeId node);

/// Its input is shown in its place.
void RemoveNode(Session& session, NodeId node);

/// The copy has the same inputs, settings and display, and is selected.
void DuplicateNode(Session& session, NodeId node);

/// Makes `input` the node's input `parameter`, or with an empty name its main input, unless that makes a
/// circle.
void SetInput(Session& session, NodeId node, const std::string& parameter, NodeId input);

/// `what` is a verb that the node's name follows in the menu, such as "Rename". Changes within a drag are
/// one step.
void EditNode(Session& session, NodeId node, const QString& what, const std::function<void(Node&)>& change);
void EditDisplay(Session& session, NodeId node, const std::function<void(Display&)>& change);

/// Changes the active view's scenery in one step, which is called `what`.
void EditScenery(Session& session, const QString& what, const std::function<void(Scenery&)>& change);

/// The index in `State::Times` of the time that is shown.
std::size_t GetTimeStep(const Session& session);
void SetTimeStep(Session& session, std::size_t step);

}  // namespace vizlet::gui
