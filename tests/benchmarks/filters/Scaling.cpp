// Every filter's time and peak memory on a mesh, and on one of ten times the cells.
#include <fstream>

#include <malloc.h>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/device/Memory.h>

#include "benchmarks/Race.h"
#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/NeededSettings.h"

namespace vizlet::test {
namespace {

/// A line of `/proc/self/status`, in MiB.
double ReadStatus(const std::string& key) {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word && word != key;) continue;
  status >> kibibytes;
  return kibibytes / 1024;
}

struct AddSampleFields : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldOut scalars, FieldOut vectors, FieldOut tensors);

  VIZLET_EXEC void operator()(const Vec3f_64& at, Float64& scalar, Vec3f_32& vector,
                              Vec<Float32, 6>& tensor) const {
    scalar =
        Sin(9 * at[0]) * Cos(9 * at[1]) + Sin(9 * at[1]) * Cos(9 * at[2]) + Sin(9 * at[2]) * Cos(9 * at[0]);
    vector = Vec3f_64(0.1 - at[1], at[0], 0.1);
    tensor = {vector[0], vector[1], vector[2], 1, 2, 3};
  }
};

cont::DataSet MakeVolume(const std::string& kind, Id side) {
  cont::DataSet mesh = MakeCube(kind, Id3(side));
  cont::ArrayHandle<Float64> scalars;
  cont::ArrayHandle<Vec3f_32> vectors;
  cont::ArrayHandle<Vec<Float32, 6>> tensors;
  cont::Invoker{}(AddSampleFields{}, mesh.GetCoordinateSystem().GetPoints(), scalars, vectors, tensors);
  cont::Field active = cont::make_FieldPoint("scalar", scalars);
  active.SetRole(cont::FieldRole::Scalars);
  mesh.AddField(active);
  mesh.AddPointField("pressure", scalars);
  mesh.AddPointField("vector", vectors);
  mesh.AddPointField("tensor", tensors);
  mesh.AddCellField("weight", cont::ArrayHandleCounting<Float32>(0, 1, mesh.GetNumberOfCells()));
  return mesh;
}

using Sizes = std::array<cont::DataSet, 2>;

/// Tetrahedra, then what a filter gets if it refuses those: a surface, lines, a grid.
const std::vector<std::pair<std::string, Sizes>>& GetInputs() {
  static const std::vector<std::pair<std::string, Sizes>> inputs = [] {
    const auto surface = [](Id side) {
      return Filtered("contour", {{"values", "0.1"}}, MakeVolume("uniform", side));
    };
    const auto lines = [](Id side) {
      return Filtered("slice", {{"offsets", "-0.5,-0.2,0.1,0.4"}},
                      Filtered("contour", {}, MakeVolume("uniform", side)));
    };
    return std::vector<std::pair<std::string, Sizes>>{
        {"tetrahedra", {MakeVolume("tetrahedra", 38), MakeVolume("tetrahedra", 81)}},
        {"triangles", {surface(48), surface(150)}},
        {"lines", {lines(16), lines(160)}},
        {"grid", {MakeVolume("uniform", 70), MakeVolume("uniform", 150)}}};
  }();
  return inputs;
}

struct Cost {
  double Seconds = 1e9;
  double Mebibytes = 0;
};

/// The best of two runs from cold: with no links built, and no memory in the pool.
Cost Measure(const std::string& filter, cont::DataSet mesh) {
  Cost cost;
  for (int round = 0; round < 2; ++round) {
    if (mesh.GetCellSet().GetGridDimension() == 0)
      mesh.SetCellSet(cont::GatherCells(mesh.GetCellSet(),
                                        cont::Snapshot(cont::ArrayHandleIndex(mesh.GetNumberOfCells()))));
    cont::ReleasePooledMemory();
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";  // Starts the peak anew.
    const double before = ReadStatus("VmRSS:");
    cost.Seconds =
        std::min(cost.Seconds, Seconds([&] { RunBuiltIn(filter, GetNeededSettings(filter), mesh); }));
    cost.Mebibytes = ReadStatus("VmHWM:") - before;
  }
  return cost;
}

void Scaling(benchmark::State& state, const std::string& filter) {
  while (state.KeepRunning()) {
    for (const auto& [kind, sizes] : GetInputs()) {
      if (MayRefuse(filter, kind == "grid" ? "uniform" : kind)) continue;
      const Cost small = Measure(filter, sizes[0]);
      const Cost large = Measure(filter, sizes[1]);
      state.SetLabel(kind);
      state.counters["cells_x"] =
          static_cast<double>(sizes[1].GetNumberOfCells()) / static_cast<double>(sizes[0].GetNumberOfCells());
      state.counters["large_ms"] = large.Seconds * 1e3;
      state.counters["time_x"] = large.Seconds / small.Seconds;
      state.counters["large_MiB"] = large.Mebibytes;
      state.counters["memory_x"] = std::max(large.Mebibytes, 1.0) / std::max(small.Mebibytes, 1.0);
      break;
    }
  }
}

const bool registered = [] {
  for (const std::string& filter : ListBuiltInFilters())
    benchmark::RegisterBenchmark(("Scaling/" + filter).c_str(), Scaling, filter)->Iterations(1);
  return true;
}();

}  // namespace
}  // namespace vizlet::test
