// A file's named groups of nodes and elements, as fields of one mesh. Names are kept as those of an OBJ's
// groups are: a whole-data-set field such as "material steel" holds the numbers that have its name.
#pragma once

#include <map>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Indices of points or of cells, in any order and with any repeats.
struct Group {
  std::string Name;
  std::vector<Id> Members = {};
};

/// Each group has a field of its own only up to this many, or memory would grow with their product.
inline constexpr std::size_t MostFlaggedGroups = 100;

/// Gives each group the field `NAME_group`, or on points `NAME_node_group`, which is 1 for its members.
void AddGroupFlags(DataTree& tree, Association place, const std::vector<Group>& groups);

/// Adds `GroupIds` or `NodeGroupIds`, with a number for each combination of groups that occurs and 0 for
/// none, and the fields that name the numbers.
void AddGroupNumbers(DataTree& tree, Association place, const std::vector<Group>& groups);

using NumbersOfNames = std::map<std::string, std::vector<Int32>>;

/// Adds the field `NOUN NAME` for each name. Beyond the limit on fields, they are listed as unread.
void AddNumberNames(DataTree& tree, const std::string& noun, const NumbersOfNames& names);

/// The mesh in `tree` with these results, which come before its own fields.
DataTree WithResults(DataTree tree, const std::vector<Field>& results);

/// The fields of the mesh in `tree` and these results, each once.
plugin::FileContents ListWithResults(const DataTree& tree, const std::vector<Field>& results);

}  // namespace vizlet::converters::detail
