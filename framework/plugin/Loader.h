#pragma once

#include <string>
#include <vector>

#include <vizlet/plugin/Plugin.h>

namespace vizlet::plugin {

/// Loads `name.so`, with its CUDA twin `name.cuda.so` if that was built from the same sources, and runs its
/// entry point; or runs `name.py`, for which it starts Python. Throws `ErrorPlugin`, with the path and the
/// cause.
///
/// A private copy is loaded, so the file may be rebuilt meanwhile, and it is never unloaded, because
/// arrays and exceptions that it made may outlive it.
VIZLET_EXPORT Plugin LoadPlugin(const std::string& path);

/// The plugins in a folder, by name, or the path itself if it is not a folder. For a plugin's
/// source folder, they are those that `vizlet plugin build` has built. A Python file counts if it marks a
/// filter.
VIZLET_EXPORT std::vector<std::string> ListPluginFiles(const std::string& path);

/// The folder of the plugins that come with Vizlet.
VIZLET_EXPORT std::string GetBuiltInPluginFolder();

/// Whether a plugin is one of those. Others may be installed beside them.
VIZLET_EXPORT bool IsBuiltInPlugin(const std::string& path);

/// Where plugins are looked for, in order: the built-in folder, `vizlet/plugins` in the user's data
/// folder, and each entry of `VIZLET_PLUGIN_PATH`.
VIZLET_EXPORT std::vector<std::string> GetPluginSearchPath();

namespace detail {
/// A number that changes when the plugin or its twin does.
VIZLET_EXPORT UInt64 GetPluginStamp(const std::string& path);
}  // namespace detail

}  // namespace vizlet::plugin
