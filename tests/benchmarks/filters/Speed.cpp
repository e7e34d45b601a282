// The everyday filters beside their floor, beside themselves on one thread, and when a slider moves.
#include <atomic>
#include <numeric>

#include <vizlet/cont/Subset.h>

#include "benchmarks/Jobs.h"
#include "benchmarks/Race.h"

namespace vizlet::test::speed {

cont::DataSet MakeInput(const Job& job) {
  static std::map<std::string, cont::DataSet> made;
  if (!made.contains(job.Kind))
    made[job.Kind] = MakeGyroid(job.Kind, job.Kind == "uniform" ? 256 : job.Kind == "tetrahedra" ? 96 : 144);
  return job.Filter == "cell-to-point" ? Filtered("point-to-cell", {}, made[job.Kind]) : made[job.Kind];
}

/// The peer just reads the input once, and writes what is new in the output once.
void Floor(benchmark::State& state, const Job& job) {
  const cont::DataSet mesh = MakeInput(job);
  const auto run = [&] { return Filtered(job.Filter, job.Settings, Forgotten(mesh)); };
  const std::vector<cont::Buffer> inputs = BuffersOf(mesh);
  const std::vector<cont::Buffer> outputs = NewBuffersOf(run(), mesh);
  Race(state, run, [&] {
    std::atomic<UInt32> sum = 0;
    for (const cont::Buffer& buffer : inputs) {
      const auto words = cont::make_ArrayHandleOver<UInt32>(buffer).ReadPortal();
      cont::ForEachRange(words.GetNumberOfValues(), [&](Id begin, Id end) {
        sum += std::reduce(words.GetArray() + begin, words.GetArray() + end);
      });
    }
    std::vector<cont::ArrayHandle<UInt32>> written(outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i)
      written[i].AllocateAndFill(static_cast<Id>(outputs[i].GetNumberOfBytes() / 4), sum);
  });
}

/// The ratio is the time on one thread over that on two.
void Threads(benchmark::State& state, const Job& job) {
  const auto on = [&job, mesh = MakeInput(job)](int threads) {
    return [&job, mesh, threads] {
      cont::SetThreadCount(threads);
      Filtered(job.Filter, job.Settings, Forgotten(mesh));
    };
  };
  Race(state, on(1), on(2));
  cont::SetThreadCount(0);
}

/// The ratio is the time of the first value over that of the second.
void Again(benchmark::State& state, const Job& job, const std::string& name, Float64 value) {
  cont::DataSet mesh = MakeInput(job);
  const auto at = [&](Float64 own) {
    plugin::Settings settings = job.Settings;
    settings[name] = FormatNumber(own);
    state.counters["cells"] = static_cast<double>(Filtered(job.Filter, settings, mesh).GetNumberOfCells());
  };
  Race(
      state,
      [&] {
        mesh = Forgotten(mesh);
        at(value);
      },
      [&] { at(value + 0.003); });
}

/// A ball in a grid of more than 2^31 points. Its contour must be closed, and have the ball's area.
void HugeGrid(benchmark::State& state) {
  constexpr Id side = 1300;
  constexpr Float64 radius = 40;
  // The ball lies in the last layers, where the ids of the points need more than 31 bits.
  const Vec3f_64 centre(1200, 1200, 1255);
  const auto values = cont::AllocateArrayHandle<UInt8>(side * side * side);
  cont::ForEachRange(side * side, [&, to = values.WriteSpan().data()](Id begin, Id end) {
    for (Id row = begin; row < end; ++row) {
      for (Id i = 0; i < side; ++i) {
        const Float64 distance = Sqrt(MagnitudeSquared(Vec3f_64(Id3(i, row % side, row / side)) - centre));
        to[row * side + i] = static_cast<UInt8>(std::clamp(128 + 60 * (radius - distance), 0.0, 255.0));
      }
    }
  });
  cont::DataSet grid(cont::CellSetStructured<3>(Id3(side)), {"points", Id3(side), Vec3f(0), Vec3f(1)});
  grid.AddPointField("depth", values);
  cont::DataSet ball;
  while (state.KeepRunning()) ball = Filtered("contour", {{"values", "127.5"}}, grid);
  const Float64 area = Filtered("integrate", {}, ball).GetField("size").GetRange().ReadPortal().Get(0).Min;
  state.counters["area_error"] = area / (4 * Pi() * radius * radius) - 1;
  if (Abs(state.counters["area_error"].value) > 0.002 ||
      ball.GetNumberOfCells() != 2 * ball.GetNumberOfPoints() - 4 ||
      Magnitude(ball.GetCoordinateSystem().GetBounds().Center() - centre) > 0.01)
    state.SkipWithError("the contour is not the ball");
}
BENCHMARK(HugeGrid)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

const bool registered = [] {
  const plugin::Settings plane{{"origin", "0.002,0,0"}, {"normal", "1,2,3"}};
  const auto add = [](const std::string& group, const Job& job, auto run, auto... more) {
    benchmark::RegisterBenchmark((group + '/' + job.Filter + '/' + job.Kind).c_str(), run, job, more...)
        ->Iterations(7)
        ->Unit(benchmark::kMillisecond);
  };
  for (const Job& job : std::vector<Job>{{"contour", {{"values", "0.1"}}, "uniform"},
                                         {"gradient", {}, "uniform"},
                                         {"contour", {{"values", "0.1"}}, "tetrahedra"},
                                         {"slice", plane, "tetrahedra"},
                                         {"clip", {{"value", "0.1"}}, "tetrahedra"},
                                         {"threshold", {{"min", "0.1"}}, "tetrahedra"},
                                         {"surface", {}, "tetrahedra"},
                                         {"gradient", {}, "tetrahedra"},
                                         {"cell-to-point", {}, "tetrahedra"}}) {
    add("Floor", job, Floor);
    add("Threads", job, Threads);
  }
  for (const char* kind : {"uniform", "tetrahedra", "hexahedra"})
    add("Again", {"contour", {}, kind}, Again, "values", 1.49);
  for (const char* kind : {"curvilinear", "tetrahedra", "hexahedra"})
    add("Again", {"slice", plane, kind}, Again, "offsets", 1.0);
  return true;
}();

}  // namespace vizlet::test::speed
