#pragma once

#include <optional>
#include <string>
#include <vector>

#include <vizlet/plugin/Format.h>

#include "engine/State.h"

namespace vizlet::engine {

/// One block of one node.
struct BlockOf {
  NodeId Node = 0;
  std::size_t Block = 0;
};

/// Some rows of a block's points, cells or whole-data-set fields, as text. Rows past the end are left out.
struct RowsQuestion {
  BlockOf Of;
  cont::Field::Association Place = cont::Field::Association::Points;
  Id First = 0;
  Id Count = 0;
  /// The column that gives the order, in which `First` counts; -1 for the data's own. NaN comes last.
  int SortColumn = -1;
  bool Descends = false;
  /// A row of the data to have in the middle of the answer, whatever `First` is; -1 for none.
  Id Around = -1;
};

struct Rows {
  /// One for each component of each field and for a vector's magnitude, after x, y and z for points, and
  /// after the type for cells.
  std::vector<std::string> Columns;
  Id Total = 0;
  Id First = 0;
  /// Row by row. Numbers have the fewest digits that give them back exactly.
  std::vector<std::vector<std::string>> Values;
  /// Each row's number in the data.
  std::vector<Id> Ids = {};
  /// The range of each whole column of floating-point numbers; empty for the others.
  std::vector<Range> Spans = {};
};

/// How a chart spreads a column's values. An end that is unset follows the data.
struct ChartAxis {
  bool IsLogarithmic = false;
  std::optional<Float64> Min = {};
  std::optional<Float64> Max = {};
};

/// Whole numeric columns of a block's points, cells or whole-data-set fields, for a chart.
struct ChartQuestion {
  BlockOf Of;
  cont::Field::Association Place = cont::Field::Association::WholeDataSet;
  /// A longer table is thinned to about this many rows, or four times as many dots, which look like all of
  /// them. The curve is the last column against the first, or against the row if there is only one.
  Id MostRows = 20000;
  /// Their names; none for all. One that is missing fails the question.
  std::vector<std::string> Columns = {};
  ChartAxis X = {};
  ChartAxis Y = {};
  /// Whether the rows are joined, and not drawn as dots. Unset, they are if x or y only rises or only falls.
  std::optional<bool> IsLine = {};
};

struct ChartColumn {
  std::string Name;
  std::vector<Float64> Values;
  /// Whether the data has single precision.
  bool IsSingle = false;
};

struct Chart {
  std::vector<ChartColumn> Columns;
  /// The rows before any thinning.
  Id Total = 0;
  /// The numbers of the rows that are left.
  std::vector<Id> Ids = {};
};

/// The first point or cell that a ray meets on the surfaces of some blocks.
struct PickQuestion {
  std::vector<BlockOf> Among;
  /// Points or cells.
  cont::Field::Association Place = cont::Field::Association::Points;
  /// The mouse's place on the near and the far clipping plane.
  Vec3f_64 Near = {0, 0, 0};
  Vec3f_64 Far = {0, 0, 0};
  /// By how much the ray may miss a vertex or a line: a few pixels' length on each of those planes.
  Float64 NearTolerance = 0;
  Float64 FarTolerance = 0;
};

/// A point, a cell or a table's row by its number, as if it had been picked.
struct PlaceQuestion {
  BlockOf Of;
  cont::Field::Association Place = cont::Field::Association::Points;
  Id Index = 0;
};

struct Picked {
  /// Its node is 0 if the ray met nothing.
  BlockOf Of;
  /// The point's or cell's row in the node's own data.
  Id Index = 0;
  /// The point, or where the ray met the cell; without a ray, its middle. NaN for a row that has no place.
  Vec3f_64 Position = {0, 0, 0};
  /// The corners, in order, of the face, line or vertex that was met; without a ray, of each of a cell's.
  std::vector<std::vector<Vec3f_64>> Faces;
  /// That one row of the table.
  Rows Row;
};

/// What a filter would make of a node's result, without adding it to the pipeline.
struct PreviewQuestion {
  NodeId Node = 0;
  std::string Filter;
  plugin::Settings Values;
};

struct Preview {
  Id Points = 0;
  Id Cells = 0;
  /// What can be drawn of all its blocks, without fields; nothing if it is empty.
  std::optional<cont::DataSet> Surface;
};

/// Writes a node's result: every time step if `AllTimes`, else the one that is shown.
struct ExportQuestion {
  NodeId Node = 0;
  std::string Path;
  plugin::WriteOptions Options = {};
  bool AllTimes = false;
};

struct Exported {
  /// A whole sentence for each thing that the format could not keep.
  plugin::Losses Losses;
};

/// The answer to a question, or why there is none.
template <typename T>
struct Reply {
  T Value = {};
  std::optional<Failure> Failed = {};
};

}  // namespace vizlet::engine
