// How long a window waits for its engine. `./dev race slider` sets the first figure beside VTK's.
#include <filesystem>

#include <vizlet/core/Text.h>

#include "benchmarks/Waits.h"
#include "support/EngineDriver.h"

namespace vizlet::test {
namespace {

using namespace std::chrono_literals;
using engine::DrawAs;
using engine::NodeId;
using engine::Status;

/// From a new value to its surface in this process, with all its fields and their ranges.
void Slider(benchmark::State& state, const char* fields) {
  EngineDriver engine;
  pipeline::Graph graph;
  const NodeId grid = graph.Add({.Filter = "gyroid", .Values = {{"size", "256"}, {"periods", "4"}}});
  const NodeId kept = graph.Add({.Parent = grid, .Filter = "keep-fields", .Values = {{"fields", fields}}});
  const NodeId surface = graph.Add({.Parent = kept, .Filter = "contour"});
  Float64 value = 0.1;
  const auto move = [&] {
    graph.Find(surface)->Values["values"] = FormatNumber(value += 1e-4);
    engine->Submit(graph, {{surface, DrawAs::Surface}});
    if (!engine.Await([&] { return engine[surface].Now == Status::Done; }, 60s))
      state.SkipWithError("no surface");
  };
  move();
  std::vector<double> seconds;
  while (state.KeepRunning()) seconds.push_back(Seconds(move));
  ReportWaits(state, seconds);
  state.counters["filter_ms"] = engine[surface].Report.Milliseconds;
  state.counters["triangles"] = static_cast<double>(engine[surface].Picture->Drawn.Cells);
  state.counters["normals_later_ms"] = Seconds([&] { engine.Settle(); }) * 1e3;
}

/// From a cancel until the work has stopped and an engine is ready for more.
void Cancel(benchmark::State& state, const char* how) {
  EngineDriver engine({VIZLET_HAZARDS});
  pipeline::Graph graph;
  const NodeId grid = graph.Add({.Filter = "gyroid", .Values = {{"size", "2"}}});
  const NodeId hazard = graph.Add({.Parent = grid, .Filter = "hazard", .Values = {{"how", how}}});
  engine->Submit(graph, {});
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    engine->Retry();
    engine.Await([&] { return engine[hazard].Now == Status::Running; });
    engine.Await([] { return false; }, 20ms);
    seconds.push_back(Seconds([&] {
      engine->Cancel();
      engine.Settle();
    }));
  }
  ReportWaits(state, seconds);
}

/// From saving the template plugin's source to the surface that the new code makes.
void SaveToSurface(benchmark::State& state) {
  setenv("CCACHE_DISABLE", "1", 1);
  std::string scratch = std::filesystem::temp_directory_path() / "vizlet-benchmark-XXXXXX";
  const std::string folder = std::string(mkdtemp(scratch.data())) + "/ripple";
  EngineDriver engine;
  pipeline::Graph graph;
  const NodeId ripple = graph.Add({.Parent = graph.Add({.Filter = "gyroid"}), .Filter = "ripple"});
  engine->Submit(graph, {{ripple, DrawAs::Surface}});
  engine->NewPlugin(folder, [](const auto&) {});
  const auto awaitPicture = [&] {
    const auto before = engine[ripple].Picture;
    if (!engine.Await([&] { return engine[ripple].Picture != before; })) state.SkipWithError("no picture");
  };
  state.counters["first_build_s"] = Seconds(awaitPicture);
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    seconds.push_back(Seconds([&] {
      EditTemplatePlugin(folder);
      awaitPicture();
    }));
  }
  ReportWaits(state, seconds);
  engine->UnwatchPlugin(folder);
  std::filesystem::remove_all(scratch);
}

BENCHMARK_CAPTURE(Slider, one_field, "gyroid")->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Slider, two_fields, "*")->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Cancel, listening, "toil")->Iterations(7)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Cancel, ignoring, "hang")->Iterations(7)->Unit(benchmark::kMillisecond);
BENCHMARK(SaveToSurface)->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace vizlet::test
