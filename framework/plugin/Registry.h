#pragma once

#include <memory>
#include <string>
#include <vector>

#include <vizlet/plugin/Plugin.h>

namespace vizlet::plugin {

/// The plugins that a program has, and what they offer by name. Where two offer the same name, the one
/// added later wins. Any thread may use it; what it hands out stays valid for as long as it is held.
class VIZLET_EXPORT Registry {
public:
  /// Things that the user should hear of, but that stopped nothing.
  using Warnings = std::vector<std::string>;

  Registry();
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;
  ~Registry();

  /// Adds a plugin in place of any of the same name or path. Each clash of names is a warning.
  Warnings Add(const Plugin& plugin);

  /// Loads a shared object or a Python file, or each in a folder. Throws `ErrorPlugin` if one cannot be
  /// loaded.
  Warnings Load(const std::string& path);

  /// Loads all that lies on `GetPluginSearchPath()`. One that cannot be loaded is a warning.
  Warnings LoadSearchPath();

  /// What `ReloadChanged` did.
  struct Reloads {
    /// The names of the plugins that run new code now.
    std::vector<std::string> Reloaded;
    Warnings Problems;
  };

  /// Loads again each plugin whose file has changed, in its old place in the order. A run in progress ends
  /// on the old code. If the new file does not load, the old plugin stays, and that is said once. With a
  /// `path`, it looks only at the plugin that has that path.
  Reloads ReloadChanged(const std::string& path = {});

  /// In the order in which they were added.
  std::vector<std::shared_ptr<const Plugin>> GetPlugins() const;

  /// By name.
  std::vector<std::shared_ptr<const Filter>> GetFilters() const;
  /// Throws `ErrorUsage`, with the nearest names, if there is none.
  std::shared_ptr<const Filter> GetFilter(const std::string& name) const;

  /// Those of later plugins first.
  std::vector<std::shared_ptr<const Format>> GetFormats() const;

  /// Each throws `ErrorPlugin` if no plugin provides it; a tag, also if it has another version.
  std::shared_ptr<const Worklet> GetWorklet(const std::string& name) const;
  std::shared_ptr<const Tag> GetTag(const TagName& name) const;

  /// Whether a filter, worklet or tag that was handed out is still the one that its name gives.
  bool IsCurrent(const void* entry) const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vizlet::plugin
