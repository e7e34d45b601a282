#include "engine/server/Plugins.h"

#include <algorithm>
#include <filesystem>

#include <vizlet/core/detail/FileStamp.h>
#include <vizlet/plugin/Loader.h>

#include "converters/Files.h"

namespace vizlet::engine {
namespace {

/// As a loaded plugin gives its path.
std::string Normalize(const std::string& path) { return std::filesystem::absolute(path).lexically_normal(); }

template <typename Entry>
std::vector<std::string> ListNames(const std::vector<Entry>& entries) {
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &Entry::Name);
  return names;
}

std::vector<plugin::Parameter> WithRangesOfFields(std::vector<plugin::Parameter> parameters) {
  std::string field;
  for (plugin::Parameter& parameter : parameters) {
    if (parameter.Kind == plugin::ParameterKind::Field) field = parameter.Name;
    if (parameter.Kind == plugin::ParameterKind::Number && parameter.Default.empty() &&
        parameter.RangeOf.empty() && !parameter.Limits.IsNonEmpty()) {
      parameter.RangeOf = field;
    }
  }
  return parameters;
}

}  // namespace

Plugins::Plugins() { converters::RegisterFormats(registry_); }

void Plugins::Load(const LoadPlugins& order, const std::function<void(const Working&)>& announce) {
  // What never loaded is listed again only if it is still there.
  std::erase_if(files_, [](const auto& file) { return file.second.InUse == 0; });
  const auto loadPlace = [&](const std::string& place, bool isOnSearchPath) {
    try {
      const std::vector<std::string> paths = plugin::ListPluginFiles(place);
      if (paths.empty() && !isOnSearchPath) throw cont::ErrorPlugin("there is no plugin in " + place);
      for (const std::string& path : paths) {
        if (isOnSearchPath) files_[Normalize(path)].IsOnSearchPath = true;
        LoadFile(Normalize(path), order, announce);
      }
    } catch (const cont::ErrorPlugin& error) {
      files_[place] = {{}, 0, isOnSearchPath, error.what(), {}};
    }
  };
  for (const std::string& place : plugin::GetPluginSearchPath()) {
    if (vizlet::detail::GetFileStamp(place) != 0) loadPlace(place, true);
  }
  for (const std::string& place : order.Paths) {
    if (!place.empty()) loadPlace(place, false);
  }
  catalog_ = MakeCatalog();
}

void Plugins::LoadFile(const std::string& path, const LoadPlugins& order,
                       const std::function<void(const Working&)>& announce) {
  File& file = files_[path];
  const UInt64 stamp = plugin::detail::GetPluginStamp(path);
  if (const auto refused = order.Refused.find(path);
      refused != order.Refused.end() && refused->second.Stamp == stamp) {
    file.Problem = refused->second.Problem;
    return;
  }
  if (std::exchange(file.Tried, stamp) == stamp) return;
  announce({{"Loading the plugin " + std::filesystem::path(path).filename().string(), 0, {}}, path, stamp});
  try {
    if (std::ranges::count(registry_.GetPlugins(), path, &plugin::Plugin::GetPath) == 0) {
      file.Warnings = registry_.Load(path);
    } else {
      const auto [reloaded, problems] = registry_.ReloadChanged(path);
      if (reloaded.empty() && !problems.empty()) throw cont::ErrorPlugin(problems.front());
      file.Warnings = problems;
    }
    file.InUse = stamp;
    file.Problem.clear();
  } catch (const cont::ErrorPlugin& error) {
    file.Problem = error.what();
  } catch (const std::exception& error) {
    // As when Python's code is cancelled. The other plugins, and the catalog, must still come.
    file.Problem = "cannot load the plugin " + path + ": " + error.what();
  }
}

PluginDescription Plugins::Describe(const plugin::Plugin& plugin) const {
  const std::string& path = plugin.GetPath();
  const File file = files_.contains(path) ? files_.at(path) : File();
  return {plugin.GetName(),
          plugin.GetVersion(),
          path,
          path.empty() || plugin::IsBuiltInPlugin(path),
          path.empty() || file.IsOnSearchPath,
          ListNames(plugin.GetFilters()),
          ListNames(plugin.GetFormats()),
          ListNames(plugin.GetWorklets()),
          ListNames(plugin.GetTags()),
          file.Problem,
          file.InUse};
}

Catalog Plugins::MakeCatalog() const {
  Catalog catalog;
  for (const auto& plugin : registry_.GetPlugins()) catalog.Plugins.push_back(Describe(*plugin));
  for (const auto& filter : registry_.GetFilters()) {
    catalog.Filters.push_back({filter->Name, filter->Summary, filter->PluginName,
                               WithRangesOfFields(filter->Parameters), filter->IsSource(),
                               filter->Run != nullptr, filter->Keywords});
  }
  for (const auto& format : registry_.GetFormats()) {
    const auto owner = std::find_if(
        catalog.Plugins.rbegin(), catalog.Plugins.rend(),
        [&](const auto& plugin) { return std::ranges::count(plugin.Formats, format->Name) > 0; });
    catalog.Formats.push_back({format->Name, format->Summary, format->Extensions, format->CanRead(),
                               format->CanWrite(), format->WriteSeries != nullptr, format->TakesAscii,
                               format->TakesVersion, format->TakesCompression, owner->Name});
  }
  for (const auto& [path, file] : files_) {
    std::ranges::copy(file.Warnings, std::back_inserter(catalog.Warnings));
    if (file.Problem.empty() || std::ranges::count(catalog.Plugins, path, &PluginDescription::Path) > 0)
      continue;
    PluginDescription& failed = catalog.Plugins.emplace_back();
    failed.Name = std::filesystem::path(path).filename();
    failed.Path = path;
    failed.IsOnSearchPath = file.IsOnSearchPath;
    failed.Problem = file.Problem;
  }
  return catalog;
}

}  // namespace vizlet::engine
