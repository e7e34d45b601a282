// What the libFuzzer targets share. Each other file of this folder is a target, and defines `MakeFuzzTarget`.
// An input is saved as a file, and its steps are read. A refusal is fine. A crash, a sanitizer's report, ten
// seconds on one input or an allocation of 512 MiB is a finding.
#pragma once

#include "tests/converters/Samples.h"

namespace vizlet::testing {

/// A file whose bytes the fuzzer makes.
struct FuzzedFile {
  /// Its extension picks the format.
  std::string Name;
  /// Valid contents to start from. The file holds the first while another one is fuzzed.
  std::vector<std::string> Seeds;
  /// The file that is opened, if this one is only its companion.
  std::string Opened = {};
  /// Takes the place of saving an input, if that only describes the file that is `Opened`.
  std::function<void(std::string_view input)> Make = {};
};

struct FuzzTarget {
  /// Among several, an input's first byte picks one.
  std::vector<FuzzedFile> Files;
  /// Aborts, or throws, if a step that was read is wrong.
  std::function<void(const cont::DataTree& step)> Check = {};
};

/// The inputs are saved in `folder`, where a target may put the other files that they name.
FuzzTarget MakeFuzzTarget(const ScratchFolder& folder);

}  // namespace vizlet::testing
