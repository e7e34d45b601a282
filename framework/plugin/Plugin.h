#pragma once

#include <string>
#include <vector>

#include <vizlet/plugin/Filter.h>
#include <vizlet/plugin/Format.h>

namespace vizlet::plugin {

namespace detail {
struct Twins;
}

/// All that one plugin offers. Its entry point fills it; the registry takes it whole or not at all.
class VIZLET_EXPORT Plugin {
public:
  /// `path` is empty for one that is part of a program.
  Plugin(std::string name, std::string version, std::string path = {});
  Plugin(const Plugin&);
  Plugin& operator=(const Plugin&);
  ~Plugin();

  /// Each throws `ErrorPlugin` for a declaration that could not work, or a name that is used twice.
  void AddFilter(Filter filter);
  void AddFormat(Format format);
  void AddTag(Tag tag);

  /// Lets other plugins invoke a worklet by name. If its arguments are all fields, a cell set or shared tags,
  /// it is a filter too. `ValueTypes` has, for each argument in order, the value type to compile it for, a
  /// `List` of them, or `void`. One that is left out or `void` is taken from `operator()` if that is no
  /// template, and is otherwise `Float64`. `AnyVec` takes any number of components.
  /// With one `MeshOut` as its only output, the filter makes a new mesh. Defined in AddWorklet.h.
  template <typename WorkletType, typename... ValueTypes>
  void AddWorklet(WorkletDeclaration<WorkletType> declaration);

  const std::string& GetName() const { return name_; }
  const std::string& GetVersion() const { return version_; }
  const std::string& GetPath() const { return path_; }
  const std::vector<Filter>& GetFilters() const { return filters_; }
  const std::vector<Format>& GetFormats() const { return formats_; }
  const std::vector<Worklet>& GetWorklets() const { return worklets_; }
  const std::vector<Tag>& GetTags() const { return tags_; }

private:
  friend struct detail::Twins;

  template <typename WorkletType, typename Named, std::size_t... Indices>
  void Register(WorkletDeclaration<WorkletType>& declared, std::index_sequence<Indices...>);
  /// Adds the `Worklet` that has these members. Putting it together here keeps that out of a plugin's
  /// rebuild.
  void Add(const std::string& name, const std::string& summary, const std::vector<std::string>& argumentNames,
           const ParameterList& parameters, std::initializer_list<detail::ArgumentSlot> slots, bool keepsMesh,
           bool isLocal, const decltype(Worklet::Run)& run);

  std::string name_;
  std::string version_;
  std::string path_;
  std::vector<Filter> filters_;
  std::vector<Format> formats_;
  std::vector<Worklet> worklets_;
  std::vector<Tag> tags_;
};

namespace detail {

/// What a shared object exports. The loader finds the stamp in the file before it runs any of its code.
struct PluginEntry {
  const char* Stamp;
  const char* Name;
  const char* Version;
  void (*Register)(Plugin& plugin);
};

}  // namespace detail
}  // namespace vizlet::plugin

/// Starts the function that fills a plugin, once in each shared object that `vizlet_add_plugin()` builds:
///
///     VIZLET_PLUGIN(plugin) { plugin.AddFilter({...}); }
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a parameter's name
#define VIZLET_PLUGIN(name)                                                                        \
  [[gnu::cold]] static void VizletRegister(::vizlet::plugin::Plugin& name);                        \
  extern "C" VIZLET_EXPORT const ::vizlet::plugin::detail::PluginEntry VizletPlugin = {            \
      "vizlet-plugin-abi=" VIZLET_ABI, VIZLET_PLUGIN_NAME, VIZLET_PLUGIN_VERSION, VizletRegister}; \
  static void VizletRegister(::vizlet::plugin::Plugin& name)
// NOLINTEND(bugprone-macro-parentheses)
