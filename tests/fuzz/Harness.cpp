#include "tests/fuzz/Harness.h"

#include <fstream>

namespace vizlet::testing {
namespace {

struct Fuzzing {
  ScratchFolder Folder;
  FuzzTarget Target = MakeFuzzTarget(Folder);

  void Save(const FuzzedFile& file, std::string_view input) const {
    if (file.Make) return file.Make(input);
    Folder.Put(file.Name, input);
  }

  void Restore(const FuzzedFile& file) const { Save(file, file.Seeds.at(0)); }

  /// libFuzzer counts coverage only in the modules that are loaded before it starts. A first seed that is
  /// refused ends the run here.
  void LoadFormats() const {
    for (const FuzzedFile& file : Target.Files) Restore(file);
    for (const FuzzedFile& file : Target.Files)
      converters::ReadFile(GetFormats(), Folder / (file.Opened.empty() ? file.Name : file.Opened));
  }

  void WriteSeeds(const std::filesystem::path& corpus) const {
    int number = 0;
    for (std::size_t i = 0; i < Target.Files.size(); ++i) {
      const std::string pick(Target.Files.size() > 1 ? 1 : 0, static_cast<char>(i));
      for (const std::string& seed : Target.Files[i].Seeds)
        std::ofstream(corpus / ("seed" + std::to_string(number++)), std::ios::binary) << pick << seed;
    }
  }

  /// A few steps stand for all, so that an input's time follows its size.
  std::vector<cont::DataTree> ReadSteps(const std::string& name) const {
    std::vector<cont::DataTree> steps;
    try {
      const cont::TimeSeries series = converters::OpenFile(GetFormats(), Folder / name);
      const std::size_t count = series.GetNumberOfSteps();
      for (std::size_t step = 0; step < count; ++step) {
        if (step < 3 || step + 1 == count) steps.push_back(series.Read(step));
      }
    } catch (const cont::ErrorFile&) {
      return steps;
    }
    return steps;
  }

  void Try(std::string_view input) const {
    if (input.empty()) return;
    const FuzzedFile& file = Target.Files[static_cast<unsigned char>(input[0]) % Target.Files.size()];
    Save(file, input.substr(Target.Files.size() > 1 ? 1 : 0));
    for (const cont::DataTree& step : ReadSteps(file.Opened.empty() ? file.Name : file.Opened)) {
      if (Target.Check) Target.Check(step);
    }
    if (Target.Files.size() > 1) Restore(file);
  }
};

const Fuzzing& GetFuzzing() {
  static const Fuzzing fuzzing;
  return fuzzing;
}

}  // namespace
}  // namespace vizlet::testing

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  vizlet::cont::SetThreadCount(1);
  const auto& fuzzing = vizlet::testing::GetFuzzing();
  fuzzing.LoadFormats();
  if (const char* last = (*arguments)[*count - 1]; std::filesystem::is_directory(last))
    fuzzing.WriteSeeds(last);

  // The limits come first, so that a user's own flags win.
  static char timeout[] = "-timeout=10";
  static char allocation[] = "-malloc_limit_mb=512";
  static std::vector<char*> bounded(*arguments, *arguments + *count + 1);
  bounded.insert(bounded.begin() + 1, {timeout, allocation});
  *arguments = bounded.data();
  *count += 2;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  vizlet::testing::GetFuzzing().Try({bytes, size});
  return 0;
}
