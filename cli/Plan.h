// From the inputs of `vizlet convert --to` to its conversions.
#pragma once

#include <string>
#include <vector>

#include <vizlet/plugin/Registry.h>

namespace vizlet::cli {

/// One input to convert, and where to.
struct Conversion {
  std::string Input;
  std::string Output;
  /// The other inputs that share a file with what is at `Output` now.
  std::vector<std::string> Sharing = {};
};

/// Where a batch writes.
struct BatchTarget {
  std::string Folder;
  std::string Extension;
  bool HoldsTime = false;
};

/// The inputs that the user's words stand for. A plain folder gives its files and cases, and numbered files
/// are one series if the target holds time. A file that is read through another input is none itself.
std::vector<std::string> ListBatchInputs(const plugin::Registry& registry,
                                         const std::vector<std::string>& words, const BatchTarget& target);

/// Gives each distinct input an output with the input's stem. Where that would be another input or another's
/// output, the stem gets `-2`, `-3` and so on.
std::vector<Conversion> PlanBatch(const std::vector<std::string>& inputs, const BatchTarget& target);

}  // namespace vizlet::cli
