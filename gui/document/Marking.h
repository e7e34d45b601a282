// The points, cells or faces that the user selects are the settings of a filter, which the engine tries out
// and which become a node when they are extracted. The filter is found by its parameters, as is the one that
// gives a pick's history: see `docs/window/selection.md`.
#pragma once

#include "gui/document/Session.h"

namespace vizlet::gui {

/// What one click or box selects.
struct Stroke {
  NodeId Node = 0;
  /// "points", "cells" or "faces".
  std::string Take;
  /// The blocks to choose from; none for all.
  std::vector<std::size_t> Blocks = {};
  /// A place, or the eight corners of a region.
  std::vector<Vec3f_64> Places = {};
};

/// Makes the stroke the selection. With `extends`, it joins one of the same node and kind.
void Mark(Session& session, const Stroke& stroke, bool extends = false);
/// The stroke that selects a pick of a point or a cell.
Stroke MakeStroke(const Session::Pick& pick);

/// Keeps what meets a condition, of the selected regions or faces if there are any, and otherwise of all of
/// the selected node.
void MarkWhere(Session& session, const std::string& take, const std::string& condition);
/// Sets one of the selection's settings, such as "take" or "invert". An empty value takes it away.
void ChangeMarking(Session& session, const std::string& name, const std::string& value);
void ClearMarking(Session& session);
/// Goes back to the selection before the last change.
void RestoreMarking(Session& session);

/// Keeps `Marking::Found` up to date with the settings and the data, for as long as `owner` lives.
void FollowMarking(Session& session, QObject* owner);
/// Whether the selection is no more than the pick, so that the engine is not asked for it.
bool IsMarkingThePick(const Session& session);

/// Adds the selection as a node, in the place of its input.
bool CanExtractMarking(const Session& session);
void ExtractMarking(Session& session);

/// Adds a node with the picked point's or cell's values through time.
bool CanAddHistory(const Session& session);
void AddHistory(Session& session);

}  // namespace vizlet::gui
