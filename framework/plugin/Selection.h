// Which fields and blocks a user's words, or a `DataRequest`, stand for.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataTree.h>
#include <vizlet/plugin/Request.h>

namespace vizlet::plugin {

/// Options that every format has: the only fields to read, listed as for `keep-fields`, and the only blocks,
/// as for `extract-block`.
inline constexpr const char* FieldsOption = "fields";
inline constexpr const char* BlocksOption = "blocks";

/// The entries of a list such as `p,U,stress_*`, for `DataRequest::Fields`. A backslash makes the next
/// character part of a name, and is kept before `*`, `?` and another backslash.
VIZLET_EXPORT std::vector<std::string> SplitFieldList(const std::string& list);

/// The fields that such a list stands for.
class VIZLET_EXPORT FieldPatterns {
public:
  explicit FieldPatterns(const std::string& list);
  /// Throws `ErrorNoField` for a name without wildcards that none of `known` has.
  FieldPatterns(const std::string& list, std::span<const cont::Field> known);

  /// Whether the list has this very name, and whether it has that or a pattern that fits it.
  bool Names(const std::string& name) const;
  bool Matches(const std::string& name) const;

  /// The entries without wildcards.
  const std::vector<std::string>& GetNames() const { return names_; }

private:
  std::vector<std::string> names_;
  std::set<std::string> sortedNames_;
  std::vector<std::string> patterns_;
};

/// The fields of all the blocks and groups, and their names, each once.
VIZLET_EXPORT std::vector<cont::Field> CollectFields(const cont::DataTree& tree);
VIZLET_EXPORT std::vector<std::string> ListFieldNames(std::span<const cont::Field> fields);

/// Throws `ErrorNoField`, with the nearest names, for a name that none of `fields` has.
[[noreturn]] VIZLET_EXPORT void ThrowNoField(const std::string& name, std::span<const cont::Field> fields);

/// Whether a request names a field, or always wants it: one of the whole data set, ghost flags, ids, and what
/// shapes curved cells. The field needs its name, place and roles, but no values.
VIZLET_EXPORT bool WantsField(const DataRequest& request, const cont::Field& field);

/// Some of the blocks of one tree.
using BlockSet = std::set<const cont::DataTree*>;

/// The blocks that one word names: a name at any depth, a number from 0, or a path of either.
VIZLET_EXPORT BlockSet FindBlocks(const cont::DataTree& tree, const std::string& word);

/// The blocks that a list names. Throws `ErrorUsage`, with the names that there are, for a word that names
/// none.
VIZLET_EXPORT BlockSet GetListedBlocks(const cont::DataTree& tree, const std::string& list);

/// The tree with only the chosen blocks, or if it `inverts` without them. A group that is left with nothing
/// goes too.
VIZLET_EXPORT std::optional<cont::DataTree> PruneBlocks(const cont::DataTree& tree, const BlockSet& chosen,
                                                        bool inverts = false);

}  // namespace vizlet::plugin
