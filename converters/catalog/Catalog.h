// The formats whose code is loaded on demand. Each is declared here, so that it can be listed and its paths
// recognized without its libraries, and is defined by a plugin in `converters/modules`.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

enum class ModuleDoes { Read, ReadAndWriteSeries };

/// `declared`, with functions that load the plugin `module` at their first call, and pass the call on to its
/// format of the same name.
plugin::Format LoadedOnDemand(const std::string& module, plugin::Format declared,
                              ModuleDoes does = ModuleDoes::Read);

/// The first bytes of a regular file, at most `count`; none of anything else.
std::string ReadHead(const std::string& path, std::size_t count = 1024);

void AddFlowFormats(plugin::Plugin& formats);
void AddElementFormats(plugin::Plugin& formats);
void AddHdfFormats(plugin::Plugin& formats);
void AddScanFormats(plugin::Plugin& formats);
void AddDatabaseFormats(plugin::Plugin& formats);

}  // namespace vizlet::converters::detail
