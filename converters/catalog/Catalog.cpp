#include "converters/catalog/Catalog.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>

#include <vizlet/plugin/Loader.h>

namespace vizlet::converters::detail {
namespace {

const plugin::Format& LoadFormat(const std::string& module, const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, plugin::Plugin> loaded;
  const std::lock_guard lock(mutex);
  auto found = loaded.find(module);
  if (found == loaded.end()) {
    const auto folder = std::filesystem::path(plugin::GetBuiltInPluginFolder()).parent_path() / "formats";
    found = loaded.emplace(module, plugin::LoadPlugin(folder / (module + ".so"))).first;
  }
  const std::vector<plugin::Format>& formats = found->second.GetFormats();
  const auto format = std::ranges::find(formats, name, &plugin::Format::Name);
  if (format == formats.end()) Fail("{} has no format {}", found->second.GetPath(), name);
  return *format;
}

}  // namespace

plugin::Format LoadedOnDemand(const std::string& module, plugin::Format declared, ModuleDoes does) {
  declared.OpenReader = [module, name = declared.Name](const std::string& path,
                                                       const plugin::Settings& options) {
    return LoadFormat(module, name).OpenReader(path, options);
  };
  if (does == ModuleDoes::ReadAndWriteSeries) {
    declared.WriteSeries = [module, name = declared.Name](const TimeSeries& series, FileOutput& output) {
      LoadFormat(module, name).WriteSeries(series, output);
    };
  }
  return declared;
}

std::string ReadHead(const std::string& path, std::size_t count) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return {};
  std::string head(count, '\0');
  head.resize(AsSize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount()));
  return head;
}

}  // namespace vizlet::converters::detail
