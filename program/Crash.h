#pragma once

#include <string_view>

namespace vizlet::cli {

/// From now on a crash or an interrupt ends the process with a message and exit status 1, and a closed pipe
/// or a file size limit is an error from the write that meets it.
void ReportCrashesAsFailures();

/// Says what that message blames, such as "running contour".
void SetCrashContext(std::string_view doing);

}  // namespace vizlet::cli
