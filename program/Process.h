#pragma once

#include <string>
#include <vector>

namespace vizlet::cli {

/// The absolute path of the running program.
std::string GetProgramPath();

/// Turns this process into the program that the first word names, looked for on `PATH` if it has no slash.
/// It returns only if that fails, with the cause.
std::string ReplaceProcess(std::vector<std::string> words);

/// Runs the program that the first word names, with all its output on standard error, and tells whether it
/// succeeded. Throws `ErrorFile` if it cannot be started.
bool RunProcess(std::vector<std::string> words);

}  // namespace vizlet::cli
