// The solids of an STL and the objects, groups and materials of an OBJ. The mesh stays one, so that it stays
// closed: a cell field numbers the parts, and a whole-data-set field such as "solid inlet" holds the numbers
// that have its name. Both are plain integers, which filters pass on and every VTK format and meshio read.
#pragma once

#include <map>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

struct PartKind {
  /// The cell field, which a mesh of one part does without.
  const char* Ids;
  /// The first word of the fields that name the parts.
  const char* Noun;
};
inline constexpr PartKind SolidParts{"SolidIds", "solid"};
inline constexpr PartKind GroupParts{"GroupIds", "group"};
inline constexpr PartKind ObjectParts{"ObjectIds", "object"};
inline constexpr PartKind MaterialParts{"MaterialIds", "material"};
inline constexpr const PartKind* PartKinds[] = {&SolidParts, &GroupParts, &ObjectParts, &MaterialParts};

/// The names of parts by their numbers. A part may have an empty one, or none.
using PartNames = std::map<Int32, std::string>;

/// Gives the root leaf the fields for these names. Beyond the limit on fields, they are listed as unread.
void AddPartNames(DataTree& tree, const PartKind& kind, const PartNames& names);

/// The same, with the cell field if there are several parts.
void AddParts(DataTree& tree, const PartKind& kind, const PartNames& names, std::vector<Int32> ofCells);

/// Removes the fields that name parts, and gives the names without any control characters.
PartNames TakePartNames(DataSet& data, const PartKind& kind);

/// Whether any leaf has such parts.
bool HasParts(const DataTree& tree, const PartKind& kind);

/// Numbers the parts through all the leaves, from 0, and gives their names. Each leaf loses the fields that
/// name its parts, and gets the cell field if there are several in all. A leaf without parts becomes one.
/// With `blocks`, that has the block's name, and the names that are then left over are reported.
std::vector<std::string> NumberParts(DataTree& tree, const PartKind& kind, bool blocks, FileOutput& output);

/// Removes the cell field that `NumberParts` has added for `count` parts, and gives its values. Empty if all
/// the cells are in one part.
cont::ArrayHandle<Int32> TakePartIds(DataSet& data, const PartKind& kind, std::size_t count);

}  // namespace vizlet::converters::detail
