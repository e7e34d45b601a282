#pragma once

#include "gui/document/Session.h"

namespace vizlet::gui {

/// A value for each of a filter node's parameters: the user's, the declared default, or the one that the last
/// run chose from the data. It is empty where none is known yet.
plugin::Settings FindValues(const Session& session, const Node& node);

/// Sets some of a node's values; an empty one gets its default back, and any takes the place of a node. It
/// drops those that then mean nothing: the levels of a field that is replaced, and whatever a choice no
/// longer uses.
void SetValues(Session& session, NodeId node, const plugin::Settings& changes);

/// Gives all but the fields their defaults back, since a field may have none.
void RestoreDefaults(Session& session, NodeId node);

}  // namespace vizlet::gui
