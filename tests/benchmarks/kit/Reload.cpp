// What a reload costs in time, and in memory, since old code is never unloaded.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include "support/MarkedPlugin.h"

namespace vizlet::test {
namespace {

double ResidentKibibytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1024;
}

void Reload(benchmark::State& state) {
  MarkedPlugin files;
  plugin::Registry registry;
  registry.Load(files.Write(MarkedPlugin::WithMark(0)));
  const double before = ResidentKibibytes();
  for (int mark = 1; state.KeepRunning(); ++mark) {
    state.PauseTiming();
    files.Write(MarkedPlugin::WithMark(mark));
    state.ResumeTiming();
    registry.ReloadChanged();
    if (MarkedPlugin::MarkOf(registry) != mark) state.SkipWithError("the old code ran");
  }
  state.counters["KiB_per_reload"] = (ResidentKibibytes() - before) / static_cast<double>(state.iterations());
  state.counters["KiB_in_file"] = static_cast<double>(MarkedPlugin::Bytes().size()) / 1024;
}

BENCHMARK(Reload)->Iterations(200)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace vizlet::test
