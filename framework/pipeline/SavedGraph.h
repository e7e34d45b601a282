#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <vizlet/pipeline/Graph.h>

namespace vizlet::pipeline {

/// The version of the saved form that is written, and the newest that is read.
inline constexpr int SavedGraphVersion = 2;

/// For each filter, its parameters. They tell which settings are paths.
using Declarations = std::map<std::string, std::vector<plugin::Parameter>>;

/// The JSON for a file at `path`, with every path relative to that file's folder.
VIZLET_EXPORT std::string FormatGraph(const Graph& graph, const std::string& path,
                                      const Declarations& declarations);

/// Reads the JSON of the file at `path`, of any version so far, and makes every path absolute. Neither files
/// nor filters need exist. Throws `ErrorFile`, with the path and the reason, for text that is damaged or of a
/// newer version.
VIZLET_EXPORT Graph ParseGraph(std::string_view text, const std::string& path);

/// The same for the file itself.
VIZLET_EXPORT Graph ReadGraph(const std::string& path);

/// Whether `path` names a saved pipeline and not data, by its extension.
VIZLET_EXPORT bool IsSavedGraph(const std::string& path);

/// What a `vizlet run` command needs besides the nodes.
struct CommandOptions {
  std::string Output;
  std::optional<std::size_t> TimeStep = {};
  /// Those that are not on the search path.
  std::vector<std::string> Plugins = {};
};

/// The `vizlet run` command that writes a node's result, quoted for a POSIX shell. A command is one chain, so
/// it throws `ErrorUsage` where another input is a node that is more than a file's name.
VIZLET_EXPORT std::string FormatCommand(const Graph& graph, NodeId node, const CommandOptions& options);

}  // namespace vizlet::pipeline
