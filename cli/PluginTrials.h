#pragma once

#include <string>
#include <vector>

#include "program/Command.h"

namespace vizlet::cli {

/// Tries each filter of the plugins at `paths` on every kind of mesh, prints what comes of it, and gives the
/// names of those that failed. A filter that `-f` names is tried with each of the settings given there.
std::vector<std::string> TryPlugins(const Invocation& invocation, const std::vector<std::string>& paths);

}  // namespace vizlet::cli
