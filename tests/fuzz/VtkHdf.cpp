// The reader of VTKHDF. The seeds' metadata has checksums, so what gets past HDF5 are changes to the counts,
// offsets and ids, which are ours to check.
#include <algorithm>

#include <vizlet/cont/Append.h>

#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  using converters::VtkKind;
  const auto make = [](VtkKind kind, unsigned seed) {
    const cont::DataSet random = MakeRandomDataSet(kind, seed);
    cont::DataSet data;
    data.CopyStructure(random);
    if (kind != VtkKind::Table)
      data.AddCellField("c", std::vector<Int32>(static_cast<std::size_t>(data.GetNumberOfCells())));
    data.AddField("f", cont::Field::Association::WholeDataSet, cont::make_ArrayHandle({1.0, 2.0}));
    return data;
  };
  FuzzedFile file{"input.vtkhdf", {}};
  const auto add = [&](const cont::TimeSeries& series) {
    const bool compresses = file.Seeds.size() % 4 == 1;
    converters::WriteFile(
        GetFormats(), series, folder / file.Name,
        {.Compress = compresses ? converters::Compression::Zlib : converters::Compression::None});
    file.Seeds.push_back(folder.Get(file.Name));
  };
  for (int number = 0; number <= static_cast<int>(VtkKind::Table); ++number) {
    const auto kind = static_cast<VtkKind>(number);
    add({{1}, [&](std::size_t) { return make(kind, 1); }});
    add({{1, 2}, [&](std::size_t step) {
           return make(kind, kind < VtkKind::PolyData ? 1 : static_cast<unsigned>(step));
         }});
  }
  cont::DataTree blocks;
  blocks.Blocks.emplace_back().Blocks.emplace_back(
      cont::Append(std::array{make(VtkKind::UnstructuredGrid, 2), make(VtkKind::UnstructuredGrid, 3)},
                   {.RecordsPieces = true}));
  add({{}, [&](std::size_t) { return blocks; }});
  // The heap that holds text has no checksum, and HDF5 1.10 itself crashes on a damaged one. The programs and
  // the Python package turn that into a refusal, which this process cannot.
  file.Make = [&folder, name = file.Name, seeds = file.Seeds](std::string_view input) {
    for (std::size_t at = 0; (at = input.find("GCOL", at)) != std::string_view::npos; ++at) {
      const auto hasHeap = [&](const std::string& seed) {
        return seed.find(input.substr(at, 4096)) != std::string::npos;
      };
      if (std::ranges::none_of(seeds, hasHeap)) return void(folder.Put(name, seeds.front()));
    }
    folder.Put(name, input);
  };
  return {{file}};
}

}  // namespace vizlet::testing

/// HDF5 loses some hundred bytes when it refuses a damaged header.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer calls it
extern "C" const char* __lsan_default_suppressions() { return "leak:libhdf5"; }
