#pragma once

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "benchmarks/Race.h"

// What the benchmarks of the engine and of the window share.
namespace vizlet::test {

inline void ReportWaits(benchmark::State& state, std::vector<double> seconds) {
  std::ranges::sort(seconds);
  state.counters["best_ms"] = seconds.front() * 1e3;
  state.counters["median_ms"] = seconds[seconds.size() / 2] * 1e3;
  state.counters["worst_ms"] = seconds.back() * 1e3;
}

/// Saves a change to the template plugin's source that changes its result.
inline void EditTemplatePlugin(const std::string& folder) {
  std::ostringstream read;
  read << std::ifstream(folder + "/plugin.cpp").rdbuf();
  std::string text = read.str();
  std::ofstream(folder + "/plugin.cpp") << text.insert(text.find("Factor * value"), "1 + ");
}

}  // namespace vizlet::test
