// What a file holds that its reader does not take. It is found deep in a reader, and in the files that a set
// names, so it is the thread's to collect.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The tree that `read` makes, with all that was left unread meanwhile in its `Unread`, each once.
VIZLET_EXPORT DataTree WithUnread(const std::function<DataTree()>& read);

/// Notes something that is left out, worded like a loss. Outside `WithUnread` it does nothing.
VIZLET_EXPORT void LeaveUnread(const std::string& what);

/// Notes one of VTK's information keys on an array, unless it only caches what the values say.
VIZLET_EXPORT void LeaveKeyUnread(std::string_view name);

/// Starts the note that a file's grids are read as an unstructured mesh.
inline constexpr std::string_view LostGridNote = "the grid structure";

/// The information key that holds an array's units.
inline constexpr const char* UnitsKeyName = "UNITS_LABEL";

}  // namespace vizlet::converters::detail
