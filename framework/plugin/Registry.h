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

  /// Loads a shared object, or each one in a folder. Throws `ErrorPlugin` if one cannot be loaded.
  Warnings Load(const std::string& path);

  /// Loads all that lies on `GetPluginSearchPath()`. One that cannot be loaded is a warning.
  Warnings LoadSearchPath();

  /// In the order in which they were added.
  std::vector<std::shared_ptr<const Plugin>> GetPlugins() const;

  /// By name.
  std::vector<std::shared_ptr<const Filter>> GetFilters() const;
  /// Throws `ErrorUsage`, with the nearest names, if there is none.
  std::shared_ptr<const Filter> GetFilter(const std::string& name) const;

  /// Those of later plugins first.
  std::vector<std::shared_ptr<const Format>> GetFormats() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vizlet::plugin
