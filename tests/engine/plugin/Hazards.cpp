// Filters and readers that do their worst to an engine. Tests make other versions by changing `Mood` in the
// shared object's bytes.
#include <csignal>
#include <fstream>

#include <sys/resource.h>
#include <unistd.h>

#include <vizlet/cont/device/Progress.h>
#include <vizlet/plugin/Plugin.h>

namespace {

using namespace vizlet;
using namespace vizlet::plugin;

const char* volatile Mood = "mood:wild";

bool IsInMood(std::string_view mood) { return std::string_view(Mood).substr(5) == mood; }

[[noreturn]] void Hang() {
  while (true) pause();
}

int Recurse(int depth) {
  volatile char frame[1024] = {};
  return depth < 0 ? 0 : Recurse(depth + 1) + frame[0];
}

/// Takes memory until there is none, under a limit that it lifts again so that the engine can go on.
void Hog() {
  struct Limit {
    rlimit Before{};
    Limit() {
      getrlimit(RLIMIT_DATA, &Before);
      const rlimit low{rlim_t{1} << 30, Before.rlim_max};
      setrlimit(RLIMIT_DATA, &low);
    }
    ~Limit() { setrlimit(RLIMIT_DATA, &Before); }
  } limit;
  for (std::vector<std::vector<char>> hoard;;) hoard.emplace_back().reserve(std::size_t{64} << 20);
}

cont::DataSet WithStrayPoint(cont::DataSet data) {
  cont::CellSetSingleType<> cells;
  cells.Fill(data.GetNumberOfPoints(), CELL_SHAPE_LINE, 2, cont::make_ArrayHandle<Int32>({0, 1 << 30}));
  data.SetCellSet(cells);
  data.SetPolygonal(true);
  return data;
}

cont::DataSet Hazard(const cont::DataSet& input, const Arguments& arguments) {
  std::ofstream(arguments.GetText("diary"), std::ios::app) << '.';
  usleep(static_cast<useconds_t>(1000 * arguments.GetInteger("sleep")));
  const std::string how = IsInMood("tame") ? "pass" : arguments.GetText("how");
  if (how == "throw") throw 7;
  if (how == "device") throw cont::ErrorBadDevice("no such device");
  if (how == "crash") std::raise(SIGSEGV);
  if (how == "overflow") Recurse(0);
  if (how == "exit") std::exit(3);
  if (how == "killed") std::raise(SIGKILL);
  if (how == "hog") Hog();
  if (how == "stray") return WithStrayPoint(input);
  if (how == "assert") {
    std::fputs("the sum is off\n", stderr);
    std::abort();
  }
  if (how == "deaf") std::signal(SIGTERM, SIG_IGN);
  if (how == "hang" || how == "deaf") Hang();
  for (Id done = 0; how == "toil"; done = 1, usleep(1000)) cont::ReportProgress(done, 4);
  return input;
}

}  // namespace

VIZLET_PLUGIN(plugin) {
  if (IsInMood("boom")) std::raise(SIGSEGV);
  if (IsInMood("hang")) Hang();
  plugin.AddFilter(
      {.Name = "hazard",
       .Summary = "Misbehaves.",
       .Parameters = {TextParameter("how", "pass", "How."),
                      TextParameter("diary", "/dev/null", "A file that gets a dot for each run."),
                      IntegerParameter("sleep", 0, "Milliseconds to wait first.")},
       .Run = Hazard,
       .Keywords = {"peril"}});
  plugin.AddFormat({.Name = "cursed",
                    .Summary = "Crashes unless it is empty, and is never done writing.",
                    .Extensions = {".cursed"},
                    .Open =
                        [](const std::string& path) {
                          if (std::ifstream(path).peek() != EOF) std::raise(SIGSEGV);
                          return cont::TimeSeries{{}, [](std::size_t) { return cont::DataTree(); }};
                        },
                    .Write =
                        [](const cont::DataTree&, FileOutput& output) {
                          std::ofstream(output.GetPath()) << "half";
                          Hang();
                        }});
}
