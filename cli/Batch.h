#pragma once

#include <functional>
#include <vector>

#include "cli/Plan.h"

namespace vizlet::cli {

/// Calls `convert` for each in a child process, `jobs` at a time, and prints a line for each and a summary.
/// Throws `ErrorFile` at the end if any failed. The process must have one thread.
void RunBatch(const std::vector<Conversion>& conversions, std::size_t jobs,
              const std::function<void(const Conversion&)>& convert);

}  // namespace vizlet::cli
