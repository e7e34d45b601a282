#pragma once

#include <vizlet/plugin/Registry.h>

#include "engine/link/Protocol.h"

namespace vizlet::engine {

/// An engine's plugins, loaded one file at a time so that a crash has a culprit.
class Plugins {
public:
  /// Starts with the built-in formats.
  Plugins();

  /// Loads each file that is new or has changed, after calling `announce`. One that fails keeps its earlier
  /// version, and is listed with its problem.
  void Load(const LoadPlugins& order, const std::function<void(const Working&)>& announce);

  const plugin::Registry& GetRegistry() const { return registry_; }
  const Catalog& GetCatalog() const { return catalog_; }

private:
  /// A file that has been met.
  struct File {
    std::optional<UInt64> Tried;
    UInt64 InUse = 0;
    bool IsOnSearchPath = false;
    std::string Problem;
    plugin::Registry::Warnings Warnings;
  };

  void LoadFile(const std::string& path, const LoadPlugins& order,
                const std::function<void(const Working&)>& announce);
  PluginDescription Describe(const plugin::Plugin& plugin) const;
  Catalog MakeCatalog() const;

  plugin::Registry registry_;
  std::map<std::string, File> files_;
  Catalog catalog_;
};

}  // namespace vizlet::engine
