// A libFuzzer target for every reader. An input's first byte picks the format. docs/formats.md says how to
// run it.

#include <algorithm>
#include <array>
#include <fstream>

#include "tests/converters/Samples.h"

namespace vizlet::testing {
namespace {

const std::vector<std::string> Extensions = {".vtk", ".vtu", ".stl", ".ply", ".obj", ".csv"};

/// It keeps the parts of the seeds, so that a set can be read whole.
const ScratchFolder& GetFolder() {
  static const ScratchFolder folder;
  return folder;
}

void WriteSeeds(const std::filesystem::path& corpus) {
  int number = 0;
  const auto add = [&](const cont::DataTree& tree, const std::string& extension,
                       const converters::WriteOptions& options) {
    const std::string name = "seed" + std::to_string(number++) + extension;
    converters::WriteFile(GetFormats(), tree, GetFolder() / name, options);
    const auto known = std::ranges::find(Extensions, extension);
    std::ofstream(corpus / name) << static_cast<char>(known != Extensions.end() ? known - Extensions.begin()
                                                                                : 1)
                                 << GetFolder().Get(name);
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
    add(converters::ReadFile(GetFormats(), GetFolder() / ("seed" + std::to_string(number - 1) + ".pvtu")),
        ".vtu", {});
    for (const char* surface : {".stl", ".ply", ".obj"})
      add(MakeRandomTriangles(seed), surface, {.Ascii = seed < 12});
  }
}

/// What was read must survive being written and read again.
void Try(const std::string& path, bool asXml) {
  cont::DataTree tree;
  try {
    tree = converters::ReadFile(GetFormats(), path);
  } catch (const cont::ErrorFile&) {
    return;
  }
  if (!tree.Leaf || tree.GetNumberOfPoints() > 10000) return;
  const std::string copy = GetFolder() / (asXml ? "copy.vtu" : "copy.vtk");
  converters::WriteFile(GetFormats(), tree, copy, {.Compress = converters::Compression::None});
  if (converters::ReadFile(GetFormats(), copy).GetNumberOfCells() != tree.GetNumberOfCells()) std::abort();
}

}  // namespace
}  // namespace vizlet::testing

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  vizlet::cont::SetThreadCount(1);
  if (const char* last = (*arguments)[*count - 1]; std::filesystem::is_directory(last))
    vizlet::testing::WriteSeeds(last);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace vizlet::testing;
  if (size == 0) return 0;
  const std::string& extension = Extensions[static_cast<unsigned char>(bytes[0]) % Extensions.size()];
  Try(GetFolder().Put("input" + extension, {bytes + 1, size - 1}), size % 2 == 0);
  return 0;
}
