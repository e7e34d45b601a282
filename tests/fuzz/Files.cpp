// The readers of the formats that Vizlet also writes.

#include <algorithm>
#include <array>

#include "tests/fuzz/Harness.h"

namespace vizlet::testing {
namespace {

/// The parts of the seeds stay in `folder`, so that a set can be read whole.
std::vector<FuzzedFile> MakeSeeds(const ScratchFolder& folder) {
  std::vector<FuzzedFile> files;
  for (const char* name : {"input.vtu", "input.vtk", "input.stl", "input.ply", "input.obj", "input.csv"})
    files.push_back({name, {}});
  int number = 0;
  const auto add = [&](const cont::DataTree& tree, const std::string& extension,
                       const converters::WriteOptions& options) {
    const std::string name = "seed" + std::to_string(number++) + extension;
    converters::WriteFile(GetFormats(), tree, folder / name, options);
    const auto known = std::ranges::find(files, "input" + extension, &FuzzedFile::Name);
    (known != files.end() ? *known : files[0]).Seeds.push_back(folder.Get(name));
  };
  for (unsigned seed = 0; seed < 24; ++seed) {
    const std::string extension = std::array{"vti", "vtr", "vts", "vtp", "vtu", "vtt"}[seed % 6];
    const cont::DataSet data = MakeRandomDataSet(static_cast<converters::VtkKind>(seed % 6), seed);
    add(data, ".vtk",
        {.Ascii = seed / 6 % 2 == 0, .Version = static_cast<converters::LegacyVersion>(seed / 12)});
    add(data, '.' + extension, {.Compress = static_cast<converters::Compression>(seed / 6)});
    add(data, '.' + extension, {.Ascii = true});
    if (seed < 5) add(data, ".p" + extension, {});
    if (seed % 6 == 5) add(data, ".csv", {});
    if (seed % 6 != 4) continue;
    cont::DataTree blocks;
    blocks.Blocks = {data, data};
    for (const char* set : {".vtm", ".pvd", ".pvtu"}) add(blocks, set, {});
    add(converters::ReadFile(GetFormats(), folder / ("seed" + std::to_string(number - 1) + ".pvtu")), ".vtu",
        {});
    for (const char* surface : {".stl", ".ply", ".obj"})
      add(MakeRandomTriangles(seed), surface, {.Ascii = seed < 12});
  }
  return files;
}

/// What was read must survive being written and read again.
void WriteAndReadBack(const ScratchFolder& folder, const cont::DataTree& tree) {
  if (!tree.Leaf || tree.GetNumberOfPoints() > 10000) return;
  for (const char* name : {"copy.vtu", "copy.vtk"}) {
    converters::WriteFile(GetFormats(), tree, folder / name, {.Compress = converters::Compression::None});
    if (converters::ReadFile(GetFormats(), folder / name).GetNumberOfCells() != tree.GetNumberOfCells())
      std::abort();
  }
}

}  // namespace

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  return {MakeSeeds(folder), [&](const cont::DataTree& step) { WriteAndReadBack(folder, step); }};
}

}  // namespace vizlet::testing
