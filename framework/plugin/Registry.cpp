#include <vizlet/plugin/Registry.h>

#include <algorithm>
#include <filesystem>
#include <mutex>

#include <fmt/core.h>

#include <vizlet/core/Text.h>
#include <vizlet/plugin/Loader.h>

namespace vizlet::plugin {
namespace {

using Plugins = std::vector<std::shared_ptr<const Plugin>>;
template <typename Entry>
using EntriesOf = const std::vector<Entry>& (Plugin::*)() const;

std::string Where(const Plugin& plugin) {
  return plugin.GetPath().empty() ? "the program" : plugin.GetPath();
}

bool IsSameFile(const Plugin& a, const Plugin& b) {
  std::error_code ignored;
  return !a.GetPath().empty() &&
         (a.GetPath() == b.GetPath() || std::filesystem::equivalent(a.GetPath(), b.GetPath(), ignored));
}

std::string Clash(const char* kind, const std::string& name, const Plugin& winner, const Plugin& loser) {
  return fmt::format(R"(the {} "{}" in {} is used in place of the one in {})", kind, name, Where(winner),
                     Where(loser));
}

template <typename Entry>
void FindClashes(const char* kind, EntriesOf<Entry> entries, const Plugin& added, const Plugin& other,
                 Registry::Warnings& warnings) {
  for (const Entry& entry : (added.*entries)()) {
    if (std::ranges::count((other.*entries)(), entry.Name, &Entry::Name) > 0)
      warnings.push_back(Clash(kind, entry.Name, added, other));
  }
}

/// The winner of each name, later plugins first. Each pointer keeps its plugin alive.
template <typename Entry>
std::vector<std::shared_ptr<const Entry>> Winners(const Plugins& plugins, EntriesOf<Entry> entries) {
  std::vector<std::shared_ptr<const Entry>> winners;
  for (auto plugin = plugins.rbegin(); plugin != plugins.rend(); ++plugin) {
    for (const Entry& entry : ((**plugin).*entries)()) {
      if (std::ranges::count(winners, entry.Name, &Entry::Name) == 0) winners.emplace_back(*plugin, &entry);
    }
  }
  return winners;
}

void Append(Registry::Warnings& warnings, const Registry::Warnings& more) {
  warnings.insert(warnings.end(), more.begin(), more.end());
}

}  // namespace

struct Registry::State {
  std::mutex Mutex;
  Plugins Loaded;
};

Registry::Registry() : state_(std::make_unique<State>()) {}
Registry::~Registry() = default;

Registry::Warnings Registry::Add(const Plugin& plugin) {
  const std::lock_guard lock(state_->Mutex);
  Warnings warnings;
  std::erase_if(state_->Loaded, [&](const std::shared_ptr<const Plugin>& other) {
    if (IsSameFile(plugin, *other)) return true;
    if (other->GetName() == plugin.GetName()) {
      warnings.push_back(Clash("plugin", plugin.GetName(), plugin, *other));
      return true;
    }
    FindClashes("filter", &Plugin::GetFilters, plugin, *other, warnings);
    FindClashes("format", &Plugin::GetFormats, plugin, *other, warnings);
    return false;
  });
  state_->Loaded.push_back(std::make_shared<const Plugin>(plugin));
  return warnings;
}

Registry::Warnings Registry::Load(const std::string& path) {
  std::vector<Plugin> plugins;
  for (const std::string& file : ListPluginFiles(path)) plugins.push_back(LoadPlugin(file));
  Warnings warnings;
  if (plugins.empty()) warnings.push_back("there is no plugin in " + path);
  for (const Plugin& plugin : plugins) Append(warnings, Add(plugin));
  return warnings;
}

Registry::Warnings Registry::LoadSearchPath() {
  Warnings warnings;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const cont::ErrorPlugin& error) {
      warnings.push_back(error.GetMessage());
    }
  };
  for (const std::string& place : GetPluginSearchPath()) {
    std::error_code ignored;
    if (!std::filesystem::exists(place, ignored)) continue;
    attempt([&] {
      for (const std::string& file : ListPluginFiles(place)) attempt([&] { Append(warnings, Load(file)); });
    });
  }
  return warnings;
}

Plugins Registry::GetPlugins() const {
  const std::lock_guard lock(state_->Mutex);
  return state_->Loaded;
}

std::vector<std::shared_ptr<const Filter>> Registry::GetFilters() const {
  auto filters = Winners(GetPlugins(), &Plugin::GetFilters);
  std::ranges::sort(filters, {}, &Filter::Name);
  return filters;
}

std::shared_ptr<const Filter> Registry::GetFilter(const std::string& name) const {
  std::vector<std::string> names;
  for (const auto& filter : GetFilters()) {
    if (filter->Name == name) return filter;
    names.push_back(filter->Name);
  }
  throw cont::ErrorUsage(fmt::format(R"(no filter "{}"; {})", name, SuggestNames(name, names, "filters")));
}

std::vector<std::shared_ptr<const Format>> Registry::GetFormats() const {
  return Winners(GetPlugins(), &Plugin::GetFormats);
}

}  // namespace vizlet::plugin
