#include <vizlet/plugin/detail/PythonPlugins.h>

#include <atomic>
#include <filesystem>
#include <fstream>

#include <dlfcn.h>
#include <fmt/core.h>

#include <vizlet/core/detail/FileStamp.h>
#include <vizlet/plugin/Loader.h>

namespace vizlet::plugin::detail {
namespace {

std::atomic<void (*)(Plugin&)> fillFromPython = nullptr;

std::vector<std::filesystem::path> ListPythonFiles(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    // An editor's lock file starts with a dot.
    if (IsPythonFile(entry.path()) && !entry.path().filename().string().starts_with('.') &&
        entry.is_regular_file(ignored))
      files.push_back(entry.path());
  }
  return files;
}

bool MarksFilter(const std::filesystem::path& path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    line.erase(0, line.find_first_not_of(" \t"));
    const std::string name = line.substr(0, line.find_first_of("( \t\r#"));
    if (name == "@vz.filter" || name == "@vizlet.filter" || name == "@filter") return true;
  }
  return false;
}

void StartPython() {
  const std::filesystem::path path =
      std::filesystem::path(GetBuiltInPluginFolder()).parent_path() / "python.so";
  // NumPy's modules look for Python's symbols among the global ones.
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* start = module != nullptr ? dlsym(module, "VizletStartPython") : nullptr;
  if (start == nullptr) throw cont::ErrorPlugin(fmt::format("this Vizlet cannot run Python: {}", dlerror()));
  reinterpret_cast<void (*)()>(start)();
}

}  // namespace

std::vector<std::string> ListPythonPlugins(const std::string& folder) {
  std::vector<std::string> plugins;
  for (const std::filesystem::path& file : ListPythonFiles(folder)) {
    if (MarksFilter(file)) plugins.push_back(file);
  }
  return plugins;
}

UInt64 GetPythonStamp(const std::string& path) {
  const std::filesystem::path file = std::filesystem::absolute(path);
  if (file.filename() != "plugin.py") return vizlet::detail::GetFileStamp(path);
  UInt64 stamp = 0;
  for (const std::filesystem::path& module : ListPythonFiles(file.parent_path()))
    stamp += vizlet::detail::GetFileStamp(module);
  return stamp;
}

Plugin LoadPythonPlugin(const std::string& path) {
  const std::filesystem::path file = std::filesystem::absolute(path).lexically_normal();
  try {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
      throw cont::ErrorPlugin("there is no such file");
    if (fillFromPython.load() == nullptr) StartPython();
    Plugin plugin(file.stem() == "plugin" ? file.parent_path().filename() : file.stem(), "Python", file);
    fillFromPython.load()(plugin);
    return plugin;
  } catch (const cont::ErrorUserAbort&) {
    throw;
  } catch (const cont::Error& error) {
    throw cont::ErrorPlugin(fmt::format("cannot load the plugin {}: {}", path, error.what()));
  }
}

void SetPythonLoader(void (*fill)(Plugin& plugin)) { fillFromPython = fill; }

}  // namespace vizlet::plugin::detail
