#pragma once

#include "converters/modules/openfoam/FoamFile.h"

namespace vizlet::converters::detail {

/// A word, mark or string of an entry's value, or a whole typed list.
struct FoamToken {
  std::string Text;
  std::shared_ptr<const FoamList> List = {};
};

/// A keyword with its value, or with the entries of its dictionary. Macros are expanded.
struct FoamEntry {
  std::string Key;
  /// A key in quotes is a regular expression.
  bool IsPattern = false;
  std::vector<FoamToken> Tokens = {};
  std::vector<FoamEntry> Entries = {};

  /// The last entry with this key, or null.
  const FoamEntry* Find(std::string_view key) const;
  /// The last entry whose pattern matches all of `name`, or null.
  const FoamEntry* Match(const std::string& name) const;
  /// The first token of an entry's value; empty if there is none.
  std::string GetWord(std::string_view key) const;
};

/// The entries up to the mark `close`, or for 0 to the end of the file. `folder` holds the file, and `root`
/// is the case's. Nothing if only OpenFOAM can work them out, as with `#if` or `#codeStream`.
std::optional<FoamEntry> ReadFoamDictionary(FoamFile& file, char close, const std::filesystem::path& folder,
                                            const std::filesystem::path& root);

}  // namespace vizlet::converters::detail
