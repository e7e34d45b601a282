#include <vizlet/plugin/Loader.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <sstream>

#include <elf.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include <vizlet/core/detail/FileStamp.h>
#include <vizlet/plugin/detail/Fault.h>
#include <vizlet/plugin/detail/PythonPlugins.h>

namespace vizlet::plugin {
namespace {

namespace fs = std::filesystem;

/// A copy in memory, which needs no folder that may be written and executed. It lasts while it is mapped.
class PrivateCopy {
public:
  PrivateCopy(const std::string& name, const std::string& bytes)
      : file_(fdopen(memfd_create(name.substr(0, 200).c_str(), MFD_CLOEXEC), "wb"), std::fclose) {
    if (!file_ || std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
        std::fflush(file_.get()) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot copy it into memory");
  }

  /// A path that this process has never loaded, since the loader would answer one that it knows with the old
  /// code. Descriptors are used again, so the bits of a count are spelt in steps that lead nowhere.
  std::string MakePath() const {
    static std::atomic<UInt64> count = 0;
    // A debugger would take "self" to mean its own process.
    std::string path = fs::canonical("/proc/self") / "fd/";
    for (UInt64 bits = count++; bits > 0; bits /= 2) path += bits % 2 == 0 ? "/" : "./";
    return path + std::to_string(fileno(file_.get()));
  }

  detail::OpenFile Release() { return std::move(file_); }

private:
  detail::OpenFile file_;
};

std::string ReadBytes(const fs::path& path) {
  if (!fs::is_regular_file(path)) throw cont::ErrorPlugin("there is no such file");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw cont::ErrorPlugin(std::strerror(errno));
  std::string bytes(fs::file_size(path), '\0');
  bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), std::ssize(bytes)).gcount()));
  return bytes;
}

/// A cut shared object loads silently or ends the process, and so may one for another ABI.
void CheckBeforeLoading(std::string_view bytes) {
  if (!bytes.starts_with(ELFMAG)) throw cont::ErrorPlugin("it is not a shared object");

  Elf64_Ehdr header{};
  std::memcpy(&header, bytes.data(), std::min(bytes.size(), sizeof header));
  if (bytes.size() >= sizeof header && header.e_ident[EI_CLASS] != ELFCLASS64)
    throw cont::ErrorPlugin("it is not built for a 64-bit machine");
  const std::size_t whole =
      std::max<std::size_t>(sizeof header, header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize);
  if (bytes.size() < whole)
    throw cont::ErrorPlugin(fmt::format("it is cut short: it has {} of its {} bytes", bytes.size(), whole));

  // Joined at run time, so that libvizlet itself does not bear a stamp.
  const std::string mark = std::string("vizlet-plugin-abi") + '=';
  const std::size_t stamp = bytes.find(mark);
  if (stamp == std::string_view::npos)
    throw cont::ErrorPlugin("it is not a Vizlet plugin: it has no VIZLET_PLUGIN entry point");
  const std::string_view after = bytes.substr(stamp + mark.size(), 40);
  const std::string_view abi = after.substr(0, after.find('\0'));
  if (abi != VIZLET_ABI)
    throw cont::ErrorPlugin(fmt::format(
        "it was built for the plugin ABI {}, but this Vizlet has {}; build it again", abi, VIZLET_ABI));
}

/// Copying the plugins and format modules that come with Vizlet would be most of a small command, and a copy
/// finds no library through `$ORIGIN`. They are replaced only as Vizlet's library is, never by writing over
/// them. A second load needs a copy, since the loader knows the path.
bool IsLoadedInPlace(const fs::path& path) {
  static std::mutex mutex;
  static std::set<fs::path> loaded;
  const fs::path whole = fs::absolute(path).lexically_normal();
  const bool isModule = whole.parent_path() == fs::path(GetBuiltInPluginFolder()).parent_path() / "formats";
  const std::lock_guard lock(mutex);
  return (isModule || IsBuiltInPlugin(whole)) && loaded.insert(whole).second;
}

/// An open file that has passed `CheckBeforeLoading`, and the path to load it by.
using Checked = std::pair<detail::OpenFile, std::string>;

Checked CheckInPlace(const fs::path& path) {
  if (!fs::is_regular_file(path)) throw cont::ErrorPlugin("there is no such file");
  detail::OpenFile file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) throw cont::ErrorPlugin(std::strerror(errno));
  const std::size_t size = fs::file_size(path);
  void* const pages = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
  if (pages == MAP_FAILED) throw cont::ErrorPlugin("it is not a shared object");
  const std::shared_ptr<void> mapping(pages, [size](void* start) { munmap(start, size); });
  CheckBeforeLoading({static_cast<const char*>(pages), size});
  return {std::move(file), fs::absolute(path)};
}

Checked CheckAndCopy(const fs::path& path) {
  const std::string bytes = ReadBytes(path);
  CheckBeforeLoading(bytes);
  PrivateCopy copy(path.filename(), bytes);
  std::string own = copy.MakePath();
  return {copy.Release(), std::move(own)};
}

struct Opened {
  const detail::PluginEntry& Entry;
  /// The hash of its sources; empty unless it was built with a twin in mind.
  std::string Sources;
};

Opened Open(const fs::path& path) {
  auto [file, loadedPath] = IsLoadedInPlace(path) ? CheckInPlace(path) : CheckAndCopy(path);
  boost::dll::shared_library library;
  std::error_code error;
  library.load(loadedPath, static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE),
               error);
  if (error) {
    const char* said = dlerror();
    std::string cause = said != nullptr ? said : error.message();
    if (const std::string own = loadedPath + ": "; cause.starts_with(own)) cause.erase(0, own.size());
    throw cont::ErrorPlugin(cause);
  }
  if (!library.has("VizletPlugin"))
    throw cont::ErrorPlugin("it is not a Vizlet plugin: it has no VIZLET_PLUGIN entry point");
  const auto& entry = library.get<const detail::PluginEntry>("VizletPlugin");
  detail::KeepSymbols(fs::absolute(path).lexically_normal(), std::move(file), &entry);
  return {entry,
          library.has("VizletPluginSources") ? library.get<const char* const>("VizletPluginSources") : ""};
}

constexpr std::string_view TwinExtension = ".cuda.so";

std::string GetTwinPath(const std::string& path) { return fs::path(path).replace_extension(TwinExtension); }

/// A plugin, and the hash of its sources.
std::pair<Plugin, std::string> LoadOne(const std::string& path) {
  std::string stage;
  try {
    const auto [entry, sources] = Open(path);
    Plugin plugin(entry.Name, entry.Version, fs::absolute(path).lexically_normal());
    stage = "it failed while registering: ";
    entry.Register(plugin);
    return {plugin, sources};
  } catch (const std::exception& error) {
    throw cont::ErrorPlugin(fmt::format("cannot load the plugin {}: {}{}", path, stage, error.what()));
  } catch (...) {
    throw cont::ErrorPlugin(fmt::format(
        "cannot load the plugin {}: {}it threw something that is not a std::exception", path, stage));
  }
}

}  // namespace

struct detail::Twins {
  /// Gives the filters and worklets of `plugin` those of the same names in its twin. A twin that cannot be
  /// used costs only the GPU.
  static void Join(Plugin& plugin, const std::string& sources, const std::string& path) {
    try {
      const auto [twin, ownSources] = LoadOne(path);
      if (ownSources != sources)
        throw cont::ErrorPlugin(
            "its CUDA build is out of date; `vizlet plugin build --cuda` makes a new one");
      for (Filter& filter : plugin.filters_) {
        const auto own = std::ranges::find(twin.filters_, filter.Name, &Filter::Name);
        if (own != twin.filters_.end()) filter.Cuda.Twin = std::make_shared<const Filter>(*own);
      }
      for (Worklet& worklet : plugin.worklets_) {
        const auto own = std::ranges::find(twin.worklets_, worklet.Name, &Worklet::Name);
        if (own == twin.worklets_.end()) continue;
        worklet.Run = [onHost = worklet.Run, onGpu = own->Run](auto given, const Arguments& arguments) {
          (cont::UsesCuda() ? onGpu : onHost)(given, arguments);
        };
      }
    } catch (const cont::ErrorPlugin& error) {
      for (Filter& filter : plugin.filters_) filter.Cuda.Lack = error.GetMessage();
    }
  }
};

Plugin LoadPlugin(const std::string& path) {
  if (detail::IsPythonFile(path)) return detail::LoadPythonPlugin(path);
  if (path.ends_with(TwinExtension)) {
    throw cont::ErrorPlugin(fmt::format("{} is a CUDA twin, which is loaded with its plugin; name {}.so",
                                        path, path.substr(0, path.size() - TwinExtension.size())));
  }
  auto [plugin, sources] = LoadOne(path);
  if (std::error_code ignored; fs::exists(GetTwinPath(path), ignored))
    detail::Twins::Join(plugin, sources, GetTwinPath(path));
  return plugin;
}

UInt64 detail::GetPluginStamp(const std::string& path) {
  if (IsPythonFile(path)) return GetPythonStamp(path);
  return vizlet::detail::GetFileStamp(path) + vizlet::detail::GetFileStamp(GetTwinPath(path));
}

std::vector<std::string> ListPluginFiles(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    if (entry.path().extension() == ".so" && !entry.path().string().ends_with(TwinExtension))
      files.push_back(entry.path());
  }
  if (error) throw cont::ErrorPlugin(fmt::format("cannot look for plugins in {}: {}", path, error.message()));
  if (const fs::path built = fs::path(path) / "build";
      files.empty() && fs::exists(built / "vizlet-plugins", error))
    files = ListPluginFiles(built);
  std::ranges::copy(detail::ListPythonPlugins(path), std::back_inserter(files));
  std::ranges::sort(files);
  return files;
}

std::string GetBuiltInPluginFolder() {
  return (fs::absolute(boost::dll::this_line_location()).parent_path() / "vizlet/plugins").lexically_normal();
}

std::vector<std::string> GetPluginSearchPath() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value != nullptr ? value : "");
  };
  std::vector<std::string> places{GetBuiltInPluginFolder()};
  // A relative or empty setting would mean the current folder, where anyone's files may lie.
  if (const fs::path data = variable("XDG_DATA_HOME"); data.is_absolute()) {
    places.push_back(data / "vizlet/plugins");
  } else if (const fs::path home = variable("HOME"); home.is_absolute()) {
    places.push_back(home / ".local/share/vizlet/plugins");
  }
  std::istringstream entries(variable("VIZLET_PLUGIN_PATH"));
  for (std::string entry; std::getline(entries, entry, ':');) {
    if (!entry.empty()) places.push_back(entry);
  }
  return places;
}

}  // namespace vizlet::plugin
