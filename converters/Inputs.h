// The files that an output is made from, which writing it must leave whole.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <vizlet/pipeline/Graph.h>

namespace vizlet::converters {

/// The files that a command reads. Each may be a set, with parts of its own.
struct Inputs {
  /// The output may replace this file if that loses nothing, but none of its parts. Empty after a source.
  std::string Main = {};
  /// The output may replace neither these nor their parts.
  std::vector<std::string> Others = {};
};

/// The files that a node is made from. The main one is at its root.
VIZLET_EXPORT Inputs ListInputs(const plugin::Registry& registry, const pipeline::Graph& graph,
                                pipeline::NodeId node);

/// A device and an inode: the same for every name of a file, through links of either kind.
using FileId = std::pair<UInt64, UInt64>;

/// Nothing if there is no such file.
VIZLET_EXPORT std::optional<FileId> Identify(const std::filesystem::path& path);

/// Whether both name one file that exists.
VIZLET_EXPORT bool AreOneFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// The existing files that a set names, at every time and through nested sets. None for any other file, or
/// for one that is damaged.
VIZLET_EXPORT std::vector<std::filesystem::path> ListParts(const std::filesystem::path& path);

/// The file, if it exists, and its parts.
VIZLET_EXPORT std::set<FileId> IdentifyWithParts(const std::filesystem::path& path);

/// Throws `ErrorFile` if a file at `path` would replace what `inputs` forbids.
VIZLET_EXPORT void CheckInputsAreSpared(const std::string& path, const Inputs& inputs);

}  // namespace vizlet::converters
