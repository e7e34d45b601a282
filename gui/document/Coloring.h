#pragma once

#include <string>
#include <vector>

#include "gui/document/Session.h"

namespace vizlet::gui {

/// The components that a field can be coloured by, the most useful first.
std::vector<IdComponent> ListComponents(const cont::Field& field);
/// "magnitude", "x", or the name that the file gave.
std::string NameComponent(const cont::Field& field, IdComponent component);

/// The fields that a node can be coloured by: those of its picture, or of its data while it has none. Null if
/// it has neither.
const engine::DataDescription* FindColorable(const Session& session, NodeId node);

/// What the user chose, if the node has that field. Otherwise the colouring that tells most: a field that
/// varies before one that does not; then one that the filter added to the same mesh, one that the user chose
/// upstream, the one that the filter made its mesh from, the input's colouring, the active scalars, and other
/// scalars before vectors. Normals are never chosen, and ids only where the filter added them.
Coloring FindColoring(const Session& session, NodeId node);

/// The finite values that are drawn. The range has no length for a field that is constant but for rounding.
Range FindValueRange(const Session& session, NodeId node, const Coloring& coloring);

}  // namespace vizlet::gui
