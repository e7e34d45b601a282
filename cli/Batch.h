#pragma once

#include <functional>
#include <string>
#include <vector>

namespace vizlet::cli {

/// One file to convert, and where to.
struct Conversion {
  std::string Input;
  std::string Output;
  /// The other inputs that share a file with what is at `Output` now.
  std::vector<std::string> Sharing = {};
};

/// Gives each distinct input an output in `folder` with the input's stem and `extension`. Where that would be
/// another input or another's output, the stem gets `-2`, `-3` and so on.
std::vector<Conversion> PlanBatch(const std::vector<std::string>& inputs, const std::string& folder,
                                  const std::string& extension);

/// Calls `convert` for each in a child process, `jobs` at a time, and prints a line for each and a summary.
/// Throws `ErrorFile` at the end if any failed. The process must have one thread.
void RunBatch(const std::vector<Conversion>& conversions, std::size_t jobs,
              const std::function<void(const Conversion&)>& convert);

}  // namespace vizlet::cli
