#include <algorithm>
#include <filesystem>
#include <fstream>
#include <locale>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/plugin/Loader.h>
#include <vizlet/plugin/detail/PythonPlugins.h>

#include "cli/Commands.h"
#include "cli/PluginTrials.h"
#include "program/Activity.h"
#include "program/Console.h"
#include "program/Process.h"
#include "program/WholeFile.h"

namespace vizlet::cli {
namespace {

namespace fs = std::filesystem;

/// A place in the installation that this program runs from, wherever that has been moved.
fs::path Installed(const fs::path& fromPrograms) {
  return (fs::path(GetProgramPath()).parent_path() / fromPrograms).lexically_normal();
}

std::string ReadText(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

/// The folder's name, with `-` for each run of what a filter's name cannot hold. So it is also safe to put
/// into C++ and CMake text.
std::string NameAfter(const fs::path& folder) {
  std::string name;
  for (const char letter : folder.filename().string()) {
    if (std::isalnum(letter, std::locale::classic()) || letter == '_') {
      name += letter;
    } else if (!name.empty() && (letter == '-' || name.back() != '-')) {
      name += '-';
    }
  }
  name.erase(name.find_last_not_of('-') + 1);
  if (name.empty())
    throw cont::ErrorUsage(fmt::format(R"(a filter cannot be named after "{}"; use letters or digits)",
                                       folder.filename().string()));
  return name;
}

void NewPlugin(const Invocation& invocation) {
  const std::string given = invocation.Get("DIR");
  const bool isFile = plugin::detail::IsPythonFile(given);
  const bool isPython = isFile || invocation.Has("--python");
  const fs::path folder = ResolvePath((isFile ? fs::absolute(given).parent_path().string() : given) + "/.");
  // A plugin.py has its folder's name.
  const std::string name = NameAfter(isFile && fs::path(given).stem() != "plugin" ? fs::path(given).stem()
                                     : folder.has_filename()                      ? folder
                                                                                  : folder.parent_path());
  const fs::path model =
      Installed(VIZLET_BIN_TO_DATA "/vizlet") / (isPython ? "python-template" : "template");
  // What each new file is copied from.
  std::map<fs::path, fs::path> files;
  for (const fs::directory_entry& file : fs::directory_iterator(model)) {
    const fs::path target = folder / (isFile ? fs::path(given) : file.path()).filename();
    if (fs::exists(target)) {
      throw cont::ErrorFile(isFile ? given + " exists already; name a new file"
                                   : fmt::format("{} already has a {}; name a new or empty folder", given,
                                                 target.filename().string()));
    }
    if (file.is_regular_file()) files[target] = file;
  }
  if (std::error_code error; !fs::create_directories(folder, error) && error)
    throw cont::ErrorFile(fmt::format("cannot make the folder {}: {}",
                                      isFile ? fs::path(given).parent_path().string() : given,
                                      error.message()));
  for (const auto& [target, source] : files) {
    std::string text = ReadText(source);
    for (std::size_t at = 0; (at = text.find("@NAME@", at)) != std::string::npos;) text.replace(at, 6, name);
    WriteWholeFile(target, text);
  }
  const bool needsQuotes =
      given != Printable(given) || given.find_first_of(" '\"$&;|<>()[]{}*?\\`#~!") != std::string::npos;
  const std::string word = !needsQuotes ? given : isFile ? "FILE.py" : "DIR";
  const fs::path source =
      isFile ? fs::path(given) : fs::path(given) / (isPython ? "plugin.py" : "plugin.cpp");
  Print(fmt::format("Wrote the filter \"{1}\" into {2}. To {3}\n  vizlet gui -f gyroid -f {1} --plugin {0}\n",
                    word, name, Printable(source.string()),
                    isPython ? "see it:" : "build and see it:\n  vizlet plugin build " + word));
}

/// The shared objects that a configured build folder makes.
std::vector<std::string> ListBuilt(const fs::path& build) {
  std::vector<std::string> paths;
  for (const fs::directory_entry& note : fs::directory_iterator(build / "vizlet-plugins"))
    paths.push_back(ReadText(note.path()));
  std::ranges::sort(paths);
  return paths;
}

/// Builds one of the folder's CMake targets, and gives the build folder.
fs::path BuildTarget(const Invocation& invocation, const std::string& target) {
  const std::string given = invocation.Get("DIR");
  const fs::path folder = ResolvePath(given);
  if (!fs::exists(folder / "CMakeLists.txt"))
    throw cont::ErrorFile(
        fmt::format("{} has no CMakeLists.txt, and no Python file with a line that starts with @vz.filter; "
                    "`vizlet plugin new` writes a plugin to start from",
                    given));
  // A debug build has its own objects and precompiled headers. Only the shared objects are in one place.
  const bool isDebug = invocation.Has("--debug");
  const fs::path plain = folder / "build";
  fs::path build = isDebug ? plain / "debug" : plain;

  // Make's own work would be a quarter of a rebuild.
  const std::string generator = "-GNinja";
  // CMake's cache holds these, so it starts anew when one changes, as when the plugin or Vizlet has moved.
  const std::string package = Installed(VIZLET_BIN_TO_LIB "/cmake/vizlet");
  const std::string places = package + '\n' + build.string() + '\n' + generator + '\n';
  const bool hasMoved = ReadText(build / "vizlet-places.txt") != places;
  const bool wantsTwins = invocation.Has("--cuda");
  if (hasMoved) {
    fs::remove(build / "CMakeCache.txt");
    fs::remove_all(build / "CMakeFiles");
  }
  if (wantsTwins || !fs::exists(build / "CMakeCache.txt")) {
    // A failure, as for want of nvcc, must not be kept in the cache for the next build.
    fs::remove(build / "vizlet-places.txt");
    std::vector<std::string> words{"cmake",
                                   generator,
                                   "-S",
                                   folder,
                                   "-B",
                                   build,
                                   "-Dvizlet_DIR=" + package,
                                   std::string("-DVIZLET_CUDA_TWINS:BOOL=") + (wantsTwins ? "ON" : "OFF"),
                                   "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                                   "--log-level=WARNING",
                                   "--no-warn-unused-cli"};
    if (isDebug)
      words.insert(words.end(),
                   {"-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_LIBRARY_OUTPUT_DIRECTORY=" + plain.string()});
    if (!RunProcess(words)) {
      throw cont::ErrorPlugin(fmt::format("cannot configure {}; CMake's messages are above", given));
    }
    WriteWholeFile(build / "vizlet-places.txt", places);
  }
  // Those of the other kind of build would pass for being up to date.
  if (const fs::path mark = plain / "vizlet-debug.txt"; fs::exists(mark) != isDebug) {
    for (const std::string& path : ListBuilt(build)) fs::remove(path);
    fs::create_directories(plain / "vizlet-plugins");
    isDebug ? WriteWholeFile(mark, "The shared objects here are a debug build's.\n") : void(fs::remove(mark));
  }
  if (!RunProcess({"cmake", "--build", build, "--target", target, "--parallel",
                   std::to_string(cont::GetThreadCount())})) {
    throw cont::ErrorPlugin(fmt::format("cannot build {}; the compiler's messages are above", given));
  }
  return build;
}

/// The Python plugins that `DIR` names, which need no build. A folder with a CMakeLists.txt is a C++
/// plugin's.
std::vector<std::string> ListScripts(const Invocation& invocation) {
  const std::string path = ResolvePath(invocation.Get("DIR"));
  if (plugin::detail::IsPythonFile(path)) return {path};
  return fs::exists(path + "/CMakeLists.txt") ? std::vector<std::string>()
                                              : plugin::detail::ListPythonPlugins(path);
}

void BuildPlugin(const Invocation& invocation) {
  std::vector<std::string> paths = ListScripts(invocation);
  if (!paths.empty() && invocation.Has("--cuda"))
    throw cont::ErrorUsage("--cuda is for C++ plugins, but " + invocation.Get("DIR") + " is in Python");
  if (paths.empty())
    paths =
        ListBuilt(BuildTarget(invocation, invocation.Has("--cuda") ? "vizlet_cuda_twins" : "vizlet_plugins"));
  for (const std::string& path : paths) {
    // A mistake in a declaration shows now, beside the compiler's.
    const Activity activity("loading the plugin " + path);
    plugin::LoadPlugin(path);
    Print(path + '\n');
  }
}

void TestPlugin(const Invocation& invocation) {
  std::vector<std::string> paths = ListScripts(invocation);
  bool passesOwn = true;
  if (paths.empty()) {
    const fs::path build = BuildTarget(invocation, "all");
    passesOwn = !fs::exists(build / "CTestTestfile.cmake") ||
                RunProcess({"ctest", "--test-dir", build, "--output-on-failure", "--no-tests=ignore"});
    paths = ListBuilt(build);
  }
  const std::vector<std::string> failed = TryPlugins(invocation, paths);
  if (!passesOwn) throw cont::ErrorPlugin(fmt::format("the tests of {} failed", invocation.Get("DIR")));
  if (!failed.empty())
    throw cont::ErrorPlugin(fmt::format("the answers of {} differ where they must not, or are not valid",
                                        fmt::join(failed, ", ")));
}

}  // namespace

Command PluginCommand() {
  const std::vector<Option> folder{
      {.Names = "DIR", .Help = "The plugin's source folder, or a Python file.", .IsRequired = true}};
  const Option debug{"--debug",
                     "Build with symbols and bounds checks, so that a bad index or a crash names its line."};
  return {.Name = "plugin",
          .Summary = "Start, build or test a plugin of your own.",
          .Examples = {"vizlet plugin new ripple", "vizlet plugin build ripple",
                       "vizlet plugin new --python wave"},
          .Subcommands = {
              {.Name = "new",
               .Summary = "Write a working plugin, with a filter named after the folder.",
               .Options = {folder.front(), {"--python", "Write it in Python, which needs no build."}},
               .Run = NewPlugin},
              {.Name = "build",
               .Summary = "Build a plugin, and print its path.",
               .Options = {folder.front(), debug, {"--cuda", "Build its CUDA twin too, with nvcc."}},
               .Run = BuildPlugin},
              {.Name = "test",
               .Summary =
                   "Build a plugin, run its tests, and try its filters on every kind of mesh and on ranks.",
               .Options = {folder.front(), debug},
               .TakesFilters = true,
               .Run = TestPlugin}}};
}

}  // namespace vizlet::cli
