#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataTree.h>

namespace vizlet::engine {

/// A field, over all the blocks.
struct FieldDescription {
  /// The first block's field without its values, which gives the name, place, type and roles.
  cont::Field Header;
  /// The finite values of each component; none for text.
  std::vector<Range> Ranges;
  /// The finite lengths of the values, if they have several components.
  Range Magnitudes = {};
  /// The values that occur, with any names that the file gives them. Unset unless they are labels or
  /// integers, and no more than `MostCategories`.
  std::optional<std::map<Float64, std::string>> Categories = {};
  static constexpr std::size_t MostCategories = 48;

  /// Those of all the components together.
  Range GetRange() const;
};

/// Whether a field has numbers on points or cells, other than ghost flags.
bool CanColor(const cont::Field& field);
/// Reads all the values.
FieldDescription DescribeField(const cont::Field& field);
/// Widens the one of `fields` that has this name and place, or appends it.
void Include(const FieldDescription& field, std::vector<FieldDescription>& fields);
/// The first with this name and place, or null.
const FieldDescription* FindField(const std::vector<FieldDescription>& fields, const std::string& name,
                                  cont::Field::Association place = cont::Field::Association::Any);

/// What a table is in a chart. A curve has a first column that rises from row to row, and other numbers. Bins
/// have a second column at which each ends and the next begins.
enum class ChartsAs : UInt8 { Nothing, Curve, Bins };

/// A leaf of a tree. Everywhere, a block's number is its place in `DataTree::GetLeaves`.
struct BlockDescription {
  /// The names from below the root down to the leaf, which may be empty. None if the root is the leaf.
  std::vector<std::string> Path;
  /// Such as "uniform grid", "polygonal data" or "table".
  std::string Kind;
  Id Points = 0;
  Id Cells = 0;
  /// The length of the longest whole-data-set field.
  Id Rows = 0;
  /// A grid's points along each axis; else zeros.
  Id3 Dimensions = {0, 0, 0};
  ChartsAs Charts = ChartsAs::Nothing;
};

/// How many cells there are of one type.
struct CellCount {
  std::string Type;
  Id Count = 0;
};

/// What forms, legends and the information panel need to know of some data.
struct DataDescription {
  Id Points = 0;
  Id Cells = 0;
  bool IsTable = false;
  /// Ghosts count in all that is said here.
  bool HasGhosts = false;
  /// The highest dimension of any cell; -1 if there are none. With 3, it can be drawn as a volume.
  int Dimension = -1;
  Bounds Box;
  /// The numeric fields on points and cells, without ghost flags.
  std::vector<FieldDescription> Fields;
  /// Text, and whole-data-set fields, which are a table's columns.
  std::vector<FieldDescription> OtherFields;
  std::vector<BlockDescription> Blocks;
  std::vector<CellCount> CellTypes;

  /// One of `Fields`, or null.
  const FieldDescription* FindField(const std::string& name,
                                    cont::Field::Association place = cont::Field::Association::Any) const;
};

/// The headings of a field's columns in tables and charts: "p", or "U x", "U y", "U z" and "U magnitude".
std::vector<std::string> NameColumns(const cont::Field& field);

/// Reads all the values, so it is the engine that calls it.
DataDescription Describe(const cont::DataTree& tree);

}  // namespace vizlet::engine
