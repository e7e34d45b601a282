// Races conversion against VTK's readers and writers, on files that VTK wrote. Each run is a process of its
// own, so that its peak memory can be read; this one starts no thread, so that it can fork.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>

#include <benchmark/benchmark.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vtkCellArray.h>
#include <vtkNew.h>
#include <vtkUnstructuredGrid.h>
#include <vtkUnstructuredGridReader.h>
#include <vtkUnstructuredGridWriter.h>
#include <vtkXMLUnstructuredGridReader.h>
#include <vtkXMLUnstructuredGridWriter.h>

#include "converters/Files.h"
#include "converters/Vtk.h"

namespace vizlet {
namespace {

namespace fs = std::filesystem;
using converters::Compression;
using converters::LegacyVersion;

/// A file's name, and how it is written. Without a name, nothing is written.
struct File {
  std::string Name;
  converters::WriteOptions Options = {};
};

struct Cost {
  Float64 Seconds = INFINITY;
  Float64 Bytes = 0;
};

/// A cube with six tetrahedra in each cell: 5.1 million at the large side, and a tenth of that at the small.
struct Lattice {
  Id Side;

  Id CountPoints() const { return Side * Side * Side; }
  Id CountCells() const { return 6 * (Side - 1) * (Side - 1) * (Side - 1); }
  /// The least that VTK's arrays could take: floats, 32-bit ids and offsets, and a byte for each type.
  Float64 CountBytes() const { return static_cast<Float64>(16 * CountPoints() + 21 * CountCells()); }

  cont::DataSet Make() const {
    std::vector<Vec3f_32> points;
    std::vector<Float32> field;
    std::vector<Id> ids;
    const Id3 steps(1, Side, Side * Side);
    for (Id point = 0; point < CountPoints(); ++point) {
      const Id3 index(point % Side, point / Side % Side, point / Side / Side);
      const Vec3f_32 place = points.emplace_back(Vec3f_32(index) * 0.263F);
      field.push_back(std::sin(place[0]) * std::cos(place[1]) + std::sin(place[2]));
      if (std::max({index[0], index[1], index[2]}) == Side - 1) continue;
      for (IdComponent turn = 0; turn < 6; ++turn) {
        const Id first = point + steps[turn % 3];
        ids.insert(ids.end(), {point, first, first + steps[(turn + 1 + turn / 3) % 3],
                               point + steps[0] + steps[1] + steps[2]});
      }
    }
    cont::CellSetSingleType<> cells;
    cells.Fill(CountPoints(), CELL_SHAPE_TETRA, 4, cont::make_ArrayHandleMove(std::move(ids)));
    cont::DataSet data(cells, {"points", cont::make_ArrayHandleMove(std::move(points))});
    data.AddPointField("f", field);
    return data;
  }
};
constexpr Lattice Large{96};
constexpr Lattice Small{45};

Cost RunApart(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) != child || status != 0) throw cont::ErrorExecution("a run failed");
  return {std::chrono::duration<Float64>(std::chrono::steady_clock::now() - start).count(),
          1024.0 * static_cast<Float64>(usage.ru_maxrss)};
}

void WriteWithVtk(vtkDataObject* data, const File& file) {
  if (file.Name.ends_with(".vtk")) {
    const vtkNew<vtkUnstructuredGridWriter> writer;
    writer->SetFileType(file.Options.Ascii ? VTK_ASCII : VTK_BINARY);
    writer->SetFileVersion(file.Options.Version == LegacyVersion::V4_2 ? 42 : 51);
    writer->SetFileName(file.Name.c_str());
    writer->SetInputData(data);
    if (writer->Write() == 0) _exit(1);
  } else if (!file.Name.empty()) {
    const vtkNew<vtkXMLUnstructuredGridWriter> writer;
    writer->EncodeAppendedDataOff();
    writer->SetHeaderTypeToUInt64();
    writer->SetCompressionLevel(1);  // As Vizlet does.
    writer->SetCompressorType(static_cast<int>(file.Options.Compress.value_or(Compression::Zlib)));
    writer->SetFileName(file.Name.c_str());
    writer->SetInputData(data);
    if (writer->Write() == 0) _exit(1);
  }
}

void ConvertWithVtk(const Lattice& mesh, const File& from, const File& to) {
  const auto convertWith = [&](auto&& reader) {
    reader->SetFileName(from.Name.c_str());
    reader->Update();
    if (reader->GetOutput()->GetNumberOfCells() != mesh.CountCells()) _exit(1);
    WriteWithVtk(reader->GetOutput(), to);
  };
  from.Name.ends_with(".vtk") ? convertWith(vtkNew<vtkUnstructuredGridReader>())
                              : convertWith(vtkNew<vtkXMLUnstructuredGridReader>());
}

void ConvertWithVizlet(const Lattice& mesh, const File& from, const File& to) {
  plugin::Registry registry;
  converters::RegisterFormats(registry);
  const cont::DataTree tree = converters::ReadFile(registry, from.Name);
  if (tree.GetNumberOfCells() != mesh.CountCells()) _exit(1);
  if (!to.Name.empty()) converters::WriteFile(registry, tree, to.Name, to.Options);
}

/// The best of three runs each, taken in turns, with the memory above that of a process that converts one
/// cube.
std::pair<Cost, Cost> Race(const Lattice& mesh, const File& from, const File& to) {
  const auto prepare = [&](const Lattice& input) {
    RunApart([&] {
      const auto grid = converters::ToVtk(input.Make());
      vtkUnstructuredGrid::SafeDownCast(grid)->GetCells()->ConvertTo64BitStorage();
      WriteWithVtk(grid, from);
    });
  };
  const auto run = [&](decltype(ConvertWithVtk)* convert, const Lattice& input) {
    if (!to.Name.empty()) fs::remove(to.Name);
    return RunApart([&] { convert(input, from, to); });
  };
  prepare({2});
  const std::pair idle{run(ConvertWithVizlet, {2}), run(ConvertWithVtk, {2})};
  prepare(mesh);
  const auto keepBest = [](Cost& best, const Cost& cost, const Cost& least) {
    best = {std::min(best.Seconds, cost.Seconds), std::max(best.Bytes, cost.Bytes - least.Bytes)};
  };
  std::pair<Cost, Cost> best;
  for (int round = 0; round < 3; ++round) {
    keepBest(best.first, run(ConvertWithVizlet, mesh), idle.first);
    keepBest(best.second, run(ConvertWithVtk, mesh), idle.second);
  }
  return best;
}

void Convert(benchmark::State& state, const File& from, const File& to) {
  const fs::path earlier = fs::current_path();
  const fs::path folder = fs::temp_directory_path() / ("vizlet-convert-" + std::to_string(getpid()));
  fs::create_directory(folder);
  fs::current_path(folder);
  while (state.KeepRunning()) {
    const Cost small = Race(Small, from, to).first;
    const auto [ours, theirs] = Race(Large, from, to);
    state.SetIterationTime(ours.Seconds);
    state.counters = {{"time/vtk", ours.Seconds / theirs.Seconds},
                      {"peak/data", ours.Bytes / Large.CountBytes()},
                      {"vtk_peak/data", theirs.Bytes / Large.CountBytes()},
                      {"time/tenth", ours.Seconds / small.Seconds},
                      {"peak/tenth", ours.Bytes / small.Bytes}};
  }
  fs::current_path(earlier);
  fs::remove_all(folder);
}

[[maybe_unused]] const bool Registered = [] {
  const auto add = [](const char* name, const File& from, const File& to) {
    benchmark::RegisterBenchmark(name, Convert, from, to)
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  };
  const converters::WriteOptions raw{.Compress = Compression::None};
  const converters::WriteOptions old{.Version = LegacyVersion::V4_2};
  add("Convert/raw_vtu_to_vtk", {"in.vtu", raw}, {"out.vtk"});
  add("Convert/vtk_to_raw_vtu", {"in.vtk"}, {"out.vtu", raw});
  add("Convert/vtk_4.2_to_vtk_4.2", {"in.vtk", old}, {"out.vtk", old});
  add("Convert/zlib_vtu_to_zlib_vtu", {"in.vtu"}, {"out.vtu"});
  add("Read/ascii_vtk_4.2", {"in.vtk", {.Ascii = true, .Version = LegacyVersion::V4_2}}, {});
  add("Read/ascii_vtk_5.1", {"in.vtk", {.Ascii = true}}, {});
  return true;
}();

}  // namespace
}  // namespace vizlet
