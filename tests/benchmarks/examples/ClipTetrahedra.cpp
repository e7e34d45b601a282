// The example clip-tetrahedra beside the built-in clip. The goal is a ratio of 2 at most.
#include "benchmarks/Jobs.h"
#include "benchmarks/Race.h"

namespace vizlet::test::speed {

void ClipTetrahedra(benchmark::State& state) {
  plugin::Registry examples;
  examples.Load(VIZLET_CLIP_TETRAHEDRA);
  const cont::DataSet mesh = MakeGyroid("tetrahedra", 96);
  const plugin::Settings settings{{"value", "0.1"}};
  Race(
      state, [&] { RunAsGiven(*examples.GetFilter("clip-tetrahedra"), settings, Forgotten(mesh)); },
      [&] { Filtered("clip", settings, Forgotten(mesh)); });
}
BENCHMARK(ClipTetrahedra)->Iterations(7)->Unit(benchmark::kMillisecond);

}  // namespace vizlet::test::speed
