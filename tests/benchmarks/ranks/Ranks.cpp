// The whole program under mpirun: what a second rank gains, and what the ranks send each other.
#include <cmath>
#include <filesystem>
#include <fstream>
#include <vector>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "benchmarks/Race.h"
#include "support/Mpirun.h"

namespace vizlet::test {
namespace {

/// A folder in which `vizlet run` is run.
class Folder {
public:
  Folder() { path_ = mkdtemp(path_.data()); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  /// With one thread to a rank, and for one rank without mpirun. Gives the largest process's peak, in MiB.
  double Run(int ranks, const std::string& words) const {
    const std::string line =
        (ranks > 1 ? Mpirun(ranks) : "") + "'" VIZLET_PROGRAMS "/vizlet' run --threads 1 " + words;
    const pid_t child = fork();
    if (child == 0) _exit(chdir(path_.c_str()) != 0 ? 1 : execlp("sh", "sh", "-c", line.c_str(), nullptr));
    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0) throw std::runtime_error("failed: " + line);
    return static_cast<double>(usage.ru_maxrss) / 1024;
  }

  /// The number after each `word` in a file.
  std::vector<double> Find(const std::string& file, const std::string& word) const {
    std::ifstream text(path_ + '/' + file);
    std::vector<double> numbers;
    for (std::string next; text >> next;) {
      if (next.starts_with(word)) text >> numbers.emplace_back();
    }
    return numbers;
  }

private:
  std::string path_ = std::filesystem::temp_directory_path() / "vizlet-ranks-XXXXXX";
};

void TwoRanks(benchmark::State& state) {
  const Folder folder;
  folder.Run(8, "-f gyroid size=256 periods=4 -f triangulate -o mesh.pvtu");
  const std::string words = "mesh.pvtu -f contour values=0.1 -f integrate -o ";
  double ofOne = 0;
  double ofTwo = 0;
  Race(
      state, [&] { ofTwo = folder.Run(2, words + "two.csv"); },
      [&] { ofOne = folder.Run(1, words + "one.csv"); });
  state.counters["speedup"] = 1 / state.counters["ratio"];
  state.counters["one_MiB"] = ofOne;
  state.counters["two_MiB"] = ofTwo;
  state.counters["memory"] = ofTwo / ofOne;
  const double area = folder.Find("one.csv", "size").at(0);
  if (!(std::abs(folder.Find("two.csv", "size").at(0) - area) < 1e-12 * area))
    state.SkipWithError("the areas differ");
}

/// Each rank reads a cube of 16^3 times 6 tetrahedra, or of 32^3 times 6.
void Traffic(benchmark::State& state) {
  const Folder folder;
  const auto across = static_cast<int>(state.range(0));
  const int ranks = across * across * across;
  folder.Run(1, "-f gyroid size=" + std::to_string(across * state.range(1) + 1) +
                    " periods=" + std::to_string(across) + " -f triangulate --compress none -o whole.vtu");
  folder.Run(ranks, "whole.vtu --compress none -o mesh.pvtu");
  while (state.KeepRunning())
    folder.Run(
        ranks,
        "mesh.pvtu -f gradient -f contour field=gyroid values=0.1 -f integrate -o out.csv --report r.json");
  for (const std::string name : {"messages", "bytes"}) {
    const std::vector<double> sent = folder.Find("r.json", '"' + name + "_sent");
    state.counters["first_" + name] = sent.at(0);
    state.counters["others_" + name] = *std::max_element(sent.begin() + 1, sent.end());
  }
}

BENCHMARK(TwoRanks)->Iterations(3)->Unit(benchmark::kSecond);
BENCHMARK(Traffic)->Args({2, 16})->Args({3, 16})->Args({4, 16})->Args({4, 32})->Iterations(1)->Unit(
    benchmark::kSecond);

}  // namespace
}  // namespace vizlet::test
