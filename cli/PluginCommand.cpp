#include <filesystem>
#include <fstream>
#include <locale>
#include <sstream>

#include <fmt/format.h>

#include <vizlet/plugin/Loader.h>

#include "cli/Commands.h"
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
  const fs::path folder = ResolvePath(given + "/.");
  const std::string name = NameAfter(folder.has_filename() ? folder : folder.parent_path());
  const fs::path model = Installed(VIZLET_BIN_TO_DATA "/vizlet/template");
  for (const fs::directory_entry& file : fs::directory_iterator(model)) {
    if (fs::exists(folder / file.path().filename())) {
      throw cont::ErrorFile(fmt::format("{} already has a {}; name a new or empty folder", given,
                                        file.path().filename().string()));
    }
  }
  if (std::error_code error; !fs::create_directories(folder, error) && error)
    throw cont::ErrorFile(fmt::format("cannot make the folder {}: {}", given, error.message()));
  for (const fs::directory_entry& file : fs::directory_iterator(model)) {
    std::string text = ReadText(file.path());
    for (std::size_t at = 0; (at = text.find("@NAME@", at)) != std::string::npos;) text.replace(at, 6, name);
    WriteWholeFile(folder / file.path().filename(), text);
  }
  const std::string word = given.find_first_of(" \t\"$&;|<>()*?\\`#~!") == std::string::npos ? given : "DIR";
  Print(
      fmt::format("Wrote the filter \"{1}\" into {2}. To build and see it:\n  vizlet plugin build {0}\n  "
                  "vizlet gui -f gyroid -f {1} --plugin {0}\n",
                  word, name, Printable((fs::path(given) / "plugin.cpp").string())));
}

/// Builds one of the folder's CMake targets, and gives the build folder.
fs::path BuildTarget(const Invocation& invocation, const std::string& target) {
  const std::string given = invocation.Get("DIR");
  const fs::path folder = ResolvePath(given);
  if (!fs::exists(folder / "CMakeLists.txt"))
    throw cont::ErrorFile(
        fmt::format("{} has no CMakeLists.txt; `vizlet plugin new` writes a plugin to start from", given));
  fs::path build = folder / "build";

  // CMake's cache holds absolute paths, so it starts anew when the plugin or Vizlet has moved.
  const std::string package = Installed(VIZLET_BIN_TO_LIB "/cmake/vizlet");
  const std::string places = package + '\n' + build.string() + '\n';
  const bool hasMoved = ReadText(build / "vizlet-places.txt") != places;
  const bool wantsTwins = invocation.Has("--cuda");
  if (hasMoved) {
    fs::remove(build / "CMakeCache.txt");
    fs::remove_all(build / "CMakeFiles");
  }
  if (wantsTwins || !fs::exists(build / "CMakeCache.txt")) {
    // A failure, as for want of nvcc, must not be kept in the cache for the next build.
    fs::remove(build / "vizlet-places.txt");
    if (!RunProcess({"cmake", "-S", folder, "-B", build, "-Dvizlet_DIR=" + package,
                     std::string("-DVIZLET_CUDA_TWINS:BOOL=") + (wantsTwins ? "ON" : "OFF"),
                     "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "--log-level=WARNING", "--no-warn-unused-cli"})) {
      throw cont::ErrorPlugin(fmt::format("cannot configure {}; CMake's messages are above", given));
    }
    WriteWholeFile(build / "vizlet-places.txt", places);
  }
  if (!RunProcess({"cmake", "--build", build, "--target", target, "--parallel",
                   std::to_string(cont::GetThreadCount())})) {
    throw cont::ErrorPlugin(fmt::format("cannot build {}; the compiler's messages are above", given));
  }
  return build;
}

void BuildPlugin(const Invocation& invocation) {
  const fs::path build =
      BuildTarget(invocation, invocation.Has("--cuda") ? "vizlet_cuda_twins" : "vizlet_plugins");
  for (const fs::directory_entry& note : fs::directory_iterator(build / "vizlet-plugins")) {
    // A mistake in a declaration shows now, beside the compiler's.
    const std::string path = ReadText(note.path());
    const Activity activity("loading the plugin " + path);
    plugin::LoadPlugin(path);
    Print(path + '\n');
  }
}

void TestPlugin(const Invocation& invocation) {
  if (!RunProcess({"ctest", "--test-dir", BuildTarget(invocation, "all"), "--output-on-failure",
                   "--no-tests=error"})) {
    throw cont::ErrorPlugin(fmt::format("the tests of {} failed", invocation.Get("DIR")));
  }
}

}  // namespace

Command PluginCommand() {
  const std::vector<Option> folder{
      {.Names = "DIR", .Help = "The plugin's source folder.", .IsRequired = true}};
  return {.Name = "plugin",
          .Summary = "Start, build or test a plugin of your own.",
          .Examples = {"vizlet plugin new ripple", "vizlet plugin build ripple"},
          .Subcommands = {{.Name = "new",
                           .Summary = "Write a working plugin, with a filter named after the folder.",
                           .Options = folder,
                           .Run = NewPlugin},
                          {.Name = "build",
                           .Summary = "Build a plugin, and print its path.",
                           .Options = {folder.front(), {"--cuda", "Build its CUDA twin too, with nvcc."}},
                           .Run = BuildPlugin},
                          {.Name = "test",
                           .Summary = "Build a plugin and run its tests.",
                           .Options = folder,
                           .Run = TestPlugin}}};
}

}  // namespace vizlet::cli
