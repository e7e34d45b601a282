#include <vizlet/plugin/Registry.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>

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

/// A shared object is known by its file. Its name comes from its folder, and may be any other's by chance.
bool IsSamePlugin(const Plugin& a, const Plugin& b) {
  if (a.GetPath().empty() && b.GetPath().empty()) return a.GetName() == b.GetName();
  std::error_code ignored;
  return a.GetPath() == b.GetPath() || std::filesystem::equivalent(a.GetPath(), b.GetPath(), ignored);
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

void FindClashes(const Plugin& added, const Plugin& other, Registry::Warnings& warnings) {
  FindClashes("filter", &Plugin::GetFilters, added, other, warnings);
  FindClashes("format", &Plugin::GetFormats, added, other, warnings);
  FindClashes("worklet", &Plugin::GetWorklets, added, other, warnings);
  FindClashes("tag", &Plugin::GetTags, added, other, warnings);
}

/// The winner of a name, or null with the others' names in `suggestion`.
template <typename Entry>
std::shared_ptr<const Entry> Find(const Plugins& plugins, EntriesOf<Entry> entries, const std::string& name,
                                  const char* plural, std::string& suggestion) {
  for (auto plugin = plugins.rbegin(); plugin != plugins.rend(); ++plugin) {
    for (const Entry& entry : ((**plugin).*entries)()) {
      if (entry.Name == name) return {*plugin, &entry};
    }
  }
  std::vector<std::string> names;
  for (const auto& entry : Winners(plugins, entries)) names.push_back(entry->Name);
  std::ranges::sort(names);
  suggestion = SuggestNames(name, names, plural);
  return nullptr;
}

/// A phrase without its case, blanks and hyphens, so that "Plot Over Line" is "plot-over-line".
std::string Squeezed(std::string_view phrase) {
  std::string letters = Lowered(phrase);
  std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
  return letters;
}

/// The filters that have a word among their keywords or, with how to set it, among their parameters.
std::vector<std::string> FindMeant(const std::vector<std::shared_ptr<const Filter>>& filters,
                                   const std::string& word) {
  const auto isMeant = [wanted = Squeezed(word)](const std::string& other) {
    return Squeezed(other) == wanted;
  };
  std::vector<std::string> meant;
  std::vector<std::string> byParameter;
  for (const auto& filter : filters) {
    const std::vector<Parameter> parameters = Flatten(filter->Parameters);
    const auto parameter = std::ranges::find_if(parameters, isMeant, &Parameter::Name);
    const bool isFlag = parameter != parameters.end() && parameter->Kind == ParameterKind::Flag;
    const std::string words = filter->Name + (isFlag ? ' ' + parameter->Name + "=true" : "");
    if (std::ranges::any_of(filter->Keywords, isMeant)) meant.push_back(words);
    if (parameter != parameters.end()) byParameter.push_back(words);
  }
  // A parameter that many filters have, such as `field`, points to none.
  return meant.empty() && byParameter.size() <= 3 ? byParameter : meant;
}

}  // namespace

struct Registry::State {
  std::mutex Mutex;
  Plugins Loaded;
  std::map<std::string, UInt64> Stamps;
};

Registry::Registry() : state_(std::make_unique<State>()) {}
Registry::~Registry() = default;

Registry::Warnings Registry::Add(const Plugin& plugin) {
  const std::lock_guard lock(state_->Mutex);
  Warnings warnings;
  std::erase_if(state_->Loaded, [&](const std::shared_ptr<const Plugin>& other) {
    if (IsSamePlugin(plugin, *other)) return true;
    FindClashes(plugin, *other, warnings);
    return false;
  });
  state_->Loaded.push_back(std::make_shared<const Plugin>(plugin));
  return warnings;
}

Registry::Warnings Registry::Load(const std::string& path) {
  std::vector<std::pair<UInt64, Plugin>> plugins;
  for (const std::string& file : ListPluginFiles(path)) {
    const UInt64 stamp = detail::GetPluginStamp(file);
    plugins.emplace_back(stamp, LoadPlugin(file));
  }
  Warnings warnings;
  if (plugins.empty()) warnings.push_back("there is no plugin in " + path);
  for (const auto& [stamp, plugin] : plugins) {
    Append(warnings, Add(plugin));
    const std::lock_guard lock(state_->Mutex);
    state_->Stamps[plugin.GetPath()] = stamp;
  }
  return warnings;
}

Registry::Reloads Registry::ReloadChanged(const std::string& path) {
  Reloads reloads;
  for (const std::shared_ptr<const Plugin>& old : GetPlugins()) {
    if (!path.empty() && old->GetPath() != path) continue;
    const UInt64 stamp = detail::GetPluginStamp(old->GetPath());
    std::unique_lock lock(state_->Mutex);
    const auto known = state_->Stamps.find(old->GetPath());
    if (known == state_->Stamps.end() || std::exchange(known->second, stamp) == stamp) continue;
    lock.unlock();
    try {
      const auto fresh = std::make_shared<const Plugin>(LoadPlugin(old->GetPath()));
      lock.lock();
      bool isBefore = true;
      for (std::shared_ptr<const Plugin>& other : state_->Loaded) {
        if (other != old) {
          FindClashes(isBefore ? *fresh : *other, isBefore ? *other : *fresh, reloads.Problems);
          continue;
        }
        other = fresh;
        isBefore = false;
        reloads.Reloaded.push_back(fresh->GetName());
      }
    } catch (const cont::ErrorPlugin& error) {
      reloads.Problems.push_back(error.GetMessage() + "; the version before it stays in use");
    }
  }
  return reloads;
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
  std::string suggestion;
  if (auto filter = Find(GetPlugins(), &Plugin::GetFilters, name, "filters", suggestion)) return filter;
  if (std::string unused; Find(GetPlugins(), &Plugin::GetWorklets, name, "worklets", unused)) {
    suggestion =
        "the worklet of that name is no filter by itself, since it writes neither a value for each point or "
        "cell nor one MeshOut; call it from a filter's Run function";
  } else if (const std::vector<std::string> meant = FindMeant(GetFilters(), name); !meant.empty()) {
    suggestion = fmt::format(R"(did you mean "{}"?)", fmt::join(meant, R"(" or ")"));
  }
  throw cont::ErrorUsage(fmt::format(R"(no filter "{}"; {})", name, suggestion));
}

std::shared_ptr<const Worklet> Registry::GetWorklet(const std::string& name) const {
  std::string suggestion;
  if (auto worklet = Find(GetPlugins(), &Plugin::GetWorklets, name, "worklets", suggestion)) return worklet;
  throw cont::ErrorPlugin(fmt::format(R"(no plugin provides the worklet "{}"; {})", name, suggestion));
}

std::shared_ptr<const Tag> Registry::GetTag(const TagName& name) const {
  const Plugins plugins = GetPlugins();
  std::string suggestion;
  auto tag = Find(plugins, &Plugin::GetTags, name.Text, "tags", suggestion);
  if (!tag)
    throw cont::ErrorPlugin(fmt::format(R"(no plugin provides the tag "{}", version {}; {})", name.Text,
                                        name.Version, suggestion));
  if (tag->Version == name.Version) return tag;
  const auto provider = std::find_if(plugins.rbegin(), plugins.rend(), [&](const auto& plugin) {
    return std::ranges::count(plugin->GetTags(), tag->Name, &Tag::Name) > 0;
  });
  throw cont::ErrorPlugin(fmt::format(R"(version {} of the tag "{}" is needed, but {} provides version {})",
                                      name.Version, name.Text, Where(**provider), tag->Version));
}

bool Registry::IsCurrent(const void* entry) const {
  const Plugins plugins = GetPlugins();
  const auto among = [entry](const auto& winners) {
    return std::ranges::any_of(winners, [entry](const auto& winner) { return winner.get() == entry; });
  };
  return among(Winners(plugins, &Plugin::GetFilters)) || among(Winners(plugins, &Plugin::GetWorklets)) ||
         among(Winners(plugins, &Plugin::GetTags));
}

std::vector<std::shared_ptr<const Format>> Registry::GetFormats() const {
  return Winners(GetPlugins(), &Plugin::GetFormats);
}

}  // namespace vizlet::plugin
