// Plugins that are Python files. The framework does not link Python: the package in `python/` runs them, and
// `lib/vizlet/python.so` starts an interpreter for it in a program that has none.
#pragma once

#include <string>
#include <vector>

#include <vizlet/plugin/Plugin.h>

namespace vizlet::plugin::detail {

inline bool IsPythonFile(const std::string& path) { return path.ends_with(".py"); }

/// The Python files in a folder that mark a filter. The folder's other scripts must not be run.
VIZLET_EXPORT std::vector<std::string> ListPythonPlugins(const std::string& folder);

/// A number that changes with the file. A `plugin.py` has a folder of its own, whose modules count too.
UInt64 GetPythonStamp(const std::string& path);

/// Runs the file, and takes the filters that it marks. Throws `ErrorPlugin`, with the path and the cause.
Plugin LoadPythonPlugin(const std::string& path);

/// The package calls this when it is imported, with the function that fills a plugin from its path.
VIZLET_EXPORT void SetPythonLoader(void (*fill)(Plugin& plugin));

}  // namespace vizlet::plugin::detail
