#pragma once

#include <string>
#include <vector>

#include <vizlet/pipeline/Graph.h>

#include "engine/Description.h"

namespace vizlet::engine {

/// A filter without its code.
struct FilterDescription {
  std::string Name;
  std::string Summary;
  std::string Plugin;
  /// As declared, but a number with neither a default nor limits, such as an optional least value, has the
  /// `RangeOf` the field parameter before it.
  std::vector<plugin::Parameter> Parameters;
  bool IsSource = false;
  /// Whether it refuses tables.
  bool NeedsMesh = false;
  /// Other words that people search for it by.
  std::vector<std::string> Keywords = {};
};

/// A file format without its code.
struct FormatDescription {
  std::string Name;
  std::string Summary;
  /// In lower case, with the dot.
  std::vector<std::string> Extensions;
  bool CanRead = false;
  bool CanWrite = false;
  bool HoldsTime = false;
  bool TakesAscii = false;
  bool TakesVersion = false;
  bool TakesCompression = false;
  std::string Plugin = {};
};

/// A plugin that is loaded, or a shared object that could not be.
struct PluginDescription {
  /// The file's name if it was never loaded.
  std::string Name;
  std::string Version;
  /// The shared object; empty for one that is part of the engine.
  std::string Path;
  bool IsBuiltIn = false;
  /// Whether `vizlet run` finds it without `--plugin`.
  bool IsOnSearchPath = false;
  std::vector<std::string> Filters, Formats, Worklets, Tags;
  /// Why the file as it is now is not loaded. An earlier version may still be in use.
  std::string Problem;
  /// Changes with the code that is in use.
  UInt64 Stamp = 0;

  bool operator==(const PluginDescription&) const = default;
};

/// What an engine can do.
struct Catalog {
  /// By name.
  std::vector<FilterDescription> Filters;
  std::vector<FormatDescription> Formats;
  std::vector<PluginDescription> Plugins;
  /// Such as two plugins that offer the same name.
  std::vector<std::string> Warnings;

  /// Null if there is none.
  const FilterDescription* FindFilter(const std::string& name) const;
  /// The plugins whose code a chain may run: those of its filters and its files' formats, and any with tags.
  std::vector<const PluginDescription*> ListPluginsOf(const std::vector<pipeline::Node>& chain) const;
  /// The files that a chain reads, through its root and its parameters.
  std::vector<std::string> ListFilesOf(const std::vector<pipeline::Node>& chain) const;
};

/// The names of the fields that a field parameter can take, each once.
std::vector<std::string> ListFittingFields(const plugin::Parameter& parameter, const DataDescription& input);

/// Why no settings would let `filter` run on `input`, such as "needs a numeric field of 3 components"; empty
/// if it fits. A null `input` is no selection. A source always fits, as a new root.
std::string ExplainMisfit(const FilterDescription& filter, const DataDescription* input);

}  // namespace vizlet::engine
