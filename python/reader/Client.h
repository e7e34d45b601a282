#pragma once

#include <vizlet/plugin/Registry.h>

namespace vizlet::python {

/// Adds the built-in formats. Those that rest on a library which can crash on a damaged file are read in a
/// child process, whose death is an `ErrorFile`.
void RegisterGuardedFormats(plugin::Registry& registry);

}  // namespace vizlet::python
