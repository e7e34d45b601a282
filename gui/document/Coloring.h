#pragma once

#include <string>
#include <vector>

#include "gui/document/Session.h"

namespace vizlet::gui {

/// The components that a field can be coloured by, the most useful first.
std::vector<IdComponent> ListComponents(const cont::Field& field);
/// "magnitude", or the name that filters and tables have for it, such as "x" or "xy".
std::string NameComponent(const cont::Field& field, IdComponent component);
/// "pressure", or "velocity, x".
std::string NameColoring(const cont::Field& field, IdComponent component);

/// The fields that a node can be coloured by: those of its picture, or of its data while it has none. Null if
/// it has neither.
const engine::DataDescription* FindColorable(const Session& session, NodeId node);

/// The field that tells most of a node in the active view. It is what the user chose, or none if the node
/// lacks that. Otherwise it is a field that varies before one that does not; then one that the filter added
/// to the same mesh, one that the user chose upstream, the one that the filter made its mesh from, the
/// input's colouring, the active scalars, and other scalars before vectors. Normals are never chosen, and ids
/// only where the filter added them.
Coloring FindColoring(const Session& session, NodeId node);

/// How one view colours one node. It is good until the session changes.
struct NodeColors {
  std::size_t View = 0;
  NodeId Node = 0;
  /// As `FindColoring` has it, but plain for what would not be seen otherwise, unless the user chose.
  Coloring By = {};
  /// The field that the user chose, if the node lacks it.
  std::string Missing = {};
  /// Whether it is lines or arrows on a surface that the view shows too.
  bool LiesOnInput = false;
  /// Null unless values go through a map.
  const engine::FieldDescription* Field = nullptr;
  /// In `Graph::Colors`: the field's name for a scalar or a magnitude, and else such as "velocity:x".
  std::string Key = {};
  /// The node's own if it has any, and else the field's.
  FieldColors Colors = {};
  bool IsOwn = false;
};

NodeColors FindColors(const Session& session, std::size_t view, NodeId node);
/// `colors` as they would be with another field, or none if the node lacks that.
NodeColors WithColoring(const Session& session, NodeColors colors, const Coloring& coloring);

/// Changes the colours in `graph` where `colors` has them from.
void ChangeColors(Graph& graph, const NodeColors& colors, const std::function<void(FieldColors&)>& change);
/// Changes those of the selected node in the active view. Changes within a drag are one step.
void EditColors(Session& session, const std::function<void(FieldColors&)>& change);

/// The values that a legend is to cover.
struct FieldValues {
  /// The finite ones. It has no length for a field that is constant but for rounding.
  Range Spread;
  /// As in `engine::FieldDescription`.
  std::optional<std::map<Float64, std::string>> Categories;

  void Include(const FieldValues& other);
};

/// Those of the node's whole result, at all the time steps that are known unless its range follows the step.
FieldValues FindValues(const Session& session, const NodeColors& colors);

/// Where the user wants a node labelled.
std::vector<engine::Spot> ListSpots(const Session& session, const NodeColors& colors);
/// What the engine must find for the ranges and labels of all views.
engine::Studies ListStudies(const Session& session);

}  // namespace vizlet::gui
