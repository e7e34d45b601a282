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
};

struct Rows {
  /// One for each component of each field, after x, y and z for points, and after the type for cells.
  std::vector<std::string> Columns;
  Id Total = 0;
  Id First = 0;
  /// Row by row. Numbers have the fewest digits that give them back exactly.
  std::vector<std::vector<std::string>> Values;
};

/// The numeric columns of the same table, whole, and the magnitude of each vector, for a chart.
struct ChartQuestion {
  BlockOf Of;
  cont::Field::Association Place = cont::Field::Association::WholeDataSet;
  /// A longer table is thinned evenly to this many rows.
  Id MostRows = 20000;
};

struct ChartColumn {
  std::string Name;
  std::vector<Float64> Values;
};

struct Chart {
  std::vector<ChartColumn> Columns;
  /// The rows before any thinning.
  Id Total = 0;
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

struct Picked {
  /// Its node is 0 if the ray met nothing.
  BlockOf Of;
  /// The point's or cell's row in the node's own data.
  Id Index = 0;
  /// The point, or where the ray met the cell.
  Vec3f_64 Position = {0, 0, 0};
  /// The corners, in order, of the face, line or vertex that was met.
  std::vector<Vec3f_64> Corners;
  /// That one row of the table.
  Rows Row;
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
