#pragma once

#include "engine/State.h"

namespace vizlet::engine {

/// The errors and warnings in what g++, clang, the linker and CMake printed for the plugin in `folder`. An
/// error inside one of Vizlet's templates is placed at the plugin's line that led to it.
std::vector<Diagnostic> ParseDiagnostics(const std::string& log, const std::string& folder);

/// The message of a `vizlet` command that failed, or else the last thing that it printed.
std::string FindComplaint(const std::string& log);

}  // namespace vizlet::engine
