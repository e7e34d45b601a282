#pragma once

#include <map>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataTree.h>

namespace vizlet::cli {

/// The fields of one name and place, over all the blocks.
struct FieldSummary {
  std::string Name;
  cont::Field::Association Place;
  /// That of the first block that has it.
  cont::ScalarType Type;
  /// The finite values of each component.
  std::vector<Range> Ranges;
  /// Those of the first block that has it; empty if it gives none.
  std::string Units;
};

/// What `vizlet info` says of one time step, summed over its leaves.
struct Summary {
  Id Points = 0;
  Id Cells = 0;
  Id Blocks = 0;
  Bounds Box;
  /// By VTK's id, under which the cells of uniform and rectilinear grids are voxels and pixels.
  std::map<UInt8, Id> CellTypes;
  std::vector<FieldSummary> Fields;
};

Summary Summarize(const cont::DataTree& tree);

}  // namespace vizlet::cli
