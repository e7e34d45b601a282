#pragma once

#include <map>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataTree.h>
#include <vizlet/plugin/Slabs.h>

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

/// The size of a block, or of a group with all that is in it.
struct BlockSummary {
  std::string Name;
  Id Points = 0;
  Id Cells = 0;
  bool IsCounted = false;
  std::vector<BlockSummary> Blocks;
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
  BlockSummary Root = {};
};

/// Adds portions of one time step to a summary. Each is the same tree, with some of its blocks or fields;
/// what several have counts once.
class Summarizer {
public:
  void Add(const cont::DataTree& portion);
  /// Puts the fields in the order of `listed`, after any that it lacks. No portion may be added afterwards.
  void SortFields(std::span<const cont::Field> listed);
  const Summary& Get() const { return summary_; }

private:
  Summary summary_;
  /// Where each field is in the summary.
  std::map<std::pair<cont::Field::Association, std::string>, std::size_t> positions_;
};

/// The summary of a volume that is read slab by slab.
Summary Summarize(const plugin::Slabs& volume);

}  // namespace vizlet::cli
