#pragma once

#include <string>

#include "gui/document/Session.h"

namespace vizlet::gui {

/// What was typed after `--color`, `--map`, `--range` and `--bands`; empty for a flag that was not given.
struct ColorFlags {
  /// A field, or one of its components, as in "velocity:x".
  std::string Field;
  /// A map's name, or a JSON file of ParaView's.
  std::string Map;
  std::string Range;
  std::string Bands;
};

/// Colours the nodes that a view draws, in `graph`, which has the nodes of the settled `session`. Those that
/// lack the field stay as they are, and so do plain ones beside others. Throws `ErrorUsage`, with a
/// suggestion, or `ErrorFile` for a map's file.
void ApplyColorFlags(const Session& session, const ColorFlags& flags, std::size_t view, Graph& graph);

}  // namespace vizlet::gui
