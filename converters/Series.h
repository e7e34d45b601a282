// Several files as one input: numbered files, patterns, `.series` files and folders.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <vizlet/plugin/Registry.h>

namespace vizlet::converters {

/// Files that are opened as one.
struct FileGroup {
  /// What `OpenFile` takes for them: a pattern such as `step_*.vtu`, or one of the files.
  std::string Name;
  /// In the order of their numbers.
  std::vector<std::string> Files;

  bool IsSeries() const { return Name != Files.front(); }
};

/// Puts each path in one group, by the names alone: with those of its folder that differ from it only in one
/// number, with the other members of its spread set, such as `a.exo.4.0`, or else by itself.
VIZLET_EXPORT std::vector<FileGroup> GroupFiles(const std::vector<std::string>& paths);

/// What `OpenFile` takes for exactly these files: `step_*.vtu` if no other fits that, or else a list such as
/// `step_{1..3,10}.vtu`. Throws `ErrorUsage` unless they are one file, one spread set, or differ only in a
/// number.
VIZLET_EXPORT std::string NameSeries(const std::vector<std::string>& paths);

/// Whether a file is named like one of a spread set.
VIZLET_EXPORT bool IsSpreadSetMember(const std::string& path);

/// Whether `path` has wildcards or a list of numbers, and is not the name of a file.
VIZLET_EXPORT bool IsPattern(const std::string& path);

/// The files that fit a pattern. Throws `ErrorFile` if none does, or if one in a list is missing.
VIZLET_EXPORT std::vector<std::string> ExpandPattern(const std::string& pattern);

/// The files and case folders in `folder` that a format reads. Loose text, such as `.txt`, counts only where
/// there is nothing else.
VIZLET_EXPORT std::vector<std::string> ListDataIn(const plugin::Registry& registry,
                                                  const std::string& folder);

/// Whether `path` is a folder that no format recognizes as its case.
VIZLET_EXPORT bool IsPlainFolder(const plugin::Registry& registry, const std::string& path);

/// The file or pattern that a plain folder stands for, which is its one series or its one data file; any
/// other path as it is. Throws `ErrorFile`, with the choices, if there is no such one.
VIZLET_EXPORT std::string LookIntoFolder(const plugin::Registry& registry, const std::string& path);

/// The file of a series' first time step, or else the file or case that `path` stands for.
VIZLET_EXPORT std::string FindFirstFile(const plugin::Registry& registry, const std::string& path);

/// The format that reads a file or a case's folder. Throws `ErrorFile` with the cause if none does.
VIZLET_EXPORT std::shared_ptr<const plugin::Format> FindFormat(const plugin::Registry& registry,
                                                               const std::string& path);

}  // namespace vizlet::converters
