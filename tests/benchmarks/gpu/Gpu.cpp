// Filters on the GPU, with their input already there, beside a copy on it and beside the host's threads.
#include "benchmarks/Jobs.h"
#include "benchmarks/Race.h"

namespace vizlet::test::speed {
namespace {

constexpr cont::DeviceAdapterTagCuda Gpu;

const cont::DataSet& GetInput(const Job& job) {
  static std::map<std::string, cont::DataSet> made;
  if (!made.contains(job.Kind))
    made[job.Kind] =
        job.Kind == "uniform" ? Filtered("gyroid", {{"size", "512"}}) : MakeGyroid(job.Kind, 160);
  return made[job.Kind];
}

pipeline::StepResult RunOn(cont::DeviceAdapterId device, const Job& job) {
  const cont::DataSet& input = GetInput(job);
  const cont::ScopedRuntimeDeviceTracker there(device);
  return RunBuiltIn(job.Filter, job.Settings, Forgotten(input));
}

/// Races the filter, after a run that moves its input, against the peer that `makePeer(output)` gives.
void RaceOnGpu(benchmark::State& state, const Job& job, const auto& makePeer) {
  if (!cont::RuntimeDeviceTracker().CanRunOn(Gpu))
    return state.SkipWithError("there is no GPU, or no CUDA build");
  const pipeline::StepResult first = RunOn(Gpu, job);
  if (first.Report.Device != "cuda") return state.SkipWithError("the filter has no CUDA build");
  cont::Transfers moved;
  Race(
      state, [&] { moved = RunOn(Gpu, job).Report.Moved; }, makePeer(first.Output.Leaf.value()));
  state.counters["bytes_moved"] = static_cast<double>(moved.ToDevice + moved.ToHost);
}

/// A copy reads and writes each byte, so that of half the input and output is the floor.
void Floor(benchmark::State& state, const Job& job) {
  RaceOnGpu(state, job, [&](const cont::DataSet& output) {
    std::size_t bytes = 0;
    for (const auto& buffers : {BuffersOf(GetInput(job)), NewBuffersOf(output, GetInput(job))}) {
      for (const cont::Buffer& buffer : buffers) bytes += buffer.GetNumberOfBytes();
    }
    const cont::ScopedRuntimeDeviceTracker there(Gpu);
    cont::ArrayHandle<UInt8> from;
    from.AllocateAndFill(static_cast<Id>(bytes / 2), 1);
    return [from, to = cont::ArrayHandle<UInt8>()] {
      cont::Algorithm::Copy(Gpu, from, to);
      cont::Algorithm::Synchronize(Gpu);
    };
  });
}

void Threads(benchmark::State& state, const Job& job) {
  RaceOnGpu(state, job,
            [&](const cont::DataSet&) { return [&] { RunOn(cont::DeviceAdapterTagTBB{}, job); }; });
}

const bool registered = [] {
  const auto add = [](const std::string& group, const Job& job, auto run) {
    benchmark::RegisterBenchmark(("Gpu" + group + '/' + job.Filter + '/' + job.Kind).c_str(), run, job)
        ->Iterations(9)
        ->Unit(benchmark::kMillisecond);
  };
  add("Floor", {"gradient", {}, "uniform"}, Floor);
  add("Floor", {"contour", {{"values", "0.1"}}, "uniform"}, Floor);
  add("Threads", {"contour", {{"values", "0.1"}}, "tetrahedra"}, Threads);
  add("Threads", {"clip", {{"value", "0.1"}}, "tetrahedra"}, Threads);
  add("Threads", {"surface", {}, "tetrahedra"}, Threads);
  return true;
}();

}  // namespace
}  // namespace vizlet::test::speed
