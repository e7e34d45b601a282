#pragma once

#include <functional>
#include <string>
#include <vector>

#include <vizlet/plugin/Registry.h>

namespace vizlet::trials {

/// What came of trying a filter, in sentences for its author.
struct Verdict {
  /// How many kinds of mesh it answered on.
  int Answered = 0;
  /// Answers that differ where they must not, each with its likely cure, and results that are not valid.
  std::vector<std::string> Faults;
  /// The kinds that it refuses, and those whose other cells give another answer.
  std::vector<std::string> Remarks;
};

/// Runs a filter on every kind of mesh: as it is, renumbered, in pieces and on three ranks. A second input
/// that is left unset gets a surface or, if it refuses that, the mesh itself. A source is run twice, and on
/// three ranks. `starting` hears of each run, as "on tetrahedra, renumbered".
VIZLET_EXPORT Verdict TryFilter(const plugin::Registry& registry, const plugin::Filter& filter,
                                const plugin::Settings& settings = {},
                                const std::function<void(const std::string&)>& starting = {});

}  // namespace vizlet::trials
