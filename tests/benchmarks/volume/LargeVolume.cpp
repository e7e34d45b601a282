// The peak memory of whole commands on a raw .vti of 4 GiB, which they read slab by slab.
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "benchmarks/Race.h"

namespace vizlet::test {
namespace {

constexpr std::size_t Side = 1024;
constexpr double MostMiBAboveOutput = 512;

/// A folder with `ball.vti`, whose field is the squared distance from the middle of the grid.
class BallFolder {
public:
  BallFolder() {
    path_ = mkdtemp(path_.data());
    const std::string extent = "\"0 1023 0 1023 0 1023\"";
    std::ofstream file(path_ + "/ball.vti", std::ios::binary);
    file
        << R"(<VTKFile type="ImageData" byte_order="LittleEndian" header_type="UInt64"><ImageData WholeExtent=)"
        << extent << "><Piece Extent=" << extent
        << R"(><PointData><DataArray type="Float32" Name="f" format="appended" offset="0"/></PointData>)"
        << R"(</Piece></ImageData><AppendedData encoding="raw">_)";
    const std::uint64_t bytes = Side * Side * Side * sizeof(float);
    file.write(reinterpret_cast<const char*>(&bytes), sizeof bytes);
    const auto square = [](std::size_t index) {
      const float offset = static_cast<float>(index) - 511.5F;
      return offset * offset;
    };
    std::vector<float> layer(Side * Side);
    for (std::size_t k = 0; k < Side; ++k) {
      for (std::size_t i = 0; i < layer.size(); ++i)
        layer[i] = square(i % Side) + square(i / Side) + square(k);
      file.write(reinterpret_cast<const char*>(layer.data()), static_cast<std::streamsize>(bytes / Side));
    }
    if (!(file << "</AppendedData></VTKFile>" << std::flush))
      throw std::runtime_error("cannot write the volume");
  }
  BallFolder(const BallFolder&) = delete;
  BallFolder& operator=(const BallFolder&) = delete;
  ~BallFolder() { std::filesystem::remove_all(path_); }

  /// Runs `vizlet` there, and gives its peak in MiB. That includes the pages of files that it has mapped.
  double Run(const std::string& words) const {
    const std::string line = "'" VIZLET_PROGRAMS "/vizlet' " + words;
    const pid_t child = fork();
    if (child == 0) _exit(chdir(path_.c_str()) != 0 ? 1 : execlp("sh", "sh", "-c", line.c_str(), nullptr));
    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0) throw std::runtime_error("failed: " + line);
    return static_cast<double>(usage.ru_maxrss) / 1024;
  }

  double MeasureMiB(const std::string& file) const {
    return static_cast<double>(std::filesystem::file_size(path_ + '/' + file)) / (1 << 20);
  }

private:
  std::string path_ = std::filesystem::temp_directory_path() / "vizlet-volume-XXXXXX";
};

/// `words` end with the flag or the sign that takes the name of the `output`.
void LargeVolume(benchmark::State& state, const std::string& words, const std::string& output) {
  static const BallFolder folder;
  double peak = 0;
  const std::string command = words + ' ' + output;
  while (state.KeepRunning()) peak = folder.Run(command);
  state.counters["peak_MiB"] = peak;
  state.counters["output_MiB"] = folder.MeasureMiB(output);
  if (peak - folder.MeasureMiB(output) >= MostMiBAboveOutput) state.SkipWithError("it takes too much memory");
}

void Once(benchmark::internal::Benchmark* job) {
  job->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(LargeVolume, info, "info ball.vti >", "info.txt")->Apply(Once);
BENCHMARK_CAPTURE(LargeVolume, contour, "run ball.vti -f contour values=250000 --compress none -o",
                  "ball.vtp")
    ->Apply(Once);
BENCHMARK_CAPTURE(LargeVolume, slice, "run ball.vti -f slice normal=1,0,0 --compress none -o", "plane.vtp")
    ->Apply(Once);
BENCHMARK_CAPTURE(LargeVolume, statistics, "run ball.vti -f statistics -o", "table.csv")->Apply(Once);

}  // namespace
}  // namespace vizlet::test
