#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// A named tree of blocks: what a file holds at one time, and what passes from filter to filter. A node
/// is a leaf with a data set, or a group of blocks; with neither, it is an empty slot.
struct VIZLET_EXPORT DataTree {
  std::string Name;
  std::optional<DataSet> Leaf;
  std::vector<DataTree> Blocks;
  /// The whole-data-set fields of a group. A leaf's are in its data set.
  std::vector<Field> Fields;
  /// What the file holds that its reader could not take, each worded like a loss: "the materials". Only the
  /// root of a tree that comes straight from a reader has any.
  std::vector<std::string> Unread;

  DataTree();
  DataTree(const DataSet& leaf, std::string name = {});
  DataTree(const DataTree&);
  DataTree(DataTree&&) noexcept;
  DataTree& operator=(const DataTree&);
  DataTree& operator=(DataTree&&) noexcept;
  ~DataTree();

  /// The data sets, depth first.
  std::vector<DataSet> GetLeaves() const;
  /// Sums over the leaves.
  Id GetNumberOfPoints() const;
  Id GetNumberOfCells() const;
  Bounds GetBounds() const;

  /// The same tree with `map(leaf)` for each leaf. An error names the block that it came from.
  DataTree MapLeaves(const std::function<DataSet(const DataSet&)>& map) const;
};

/// Data that may change with time. A step is read when it is asked for.
struct TimeSeries {
  /// In rising order; empty for data that has no time.
  std::vector<Float64> Times;
  /// Reads one step. Data without time has the step 0.
  std::function<DataTree(std::size_t step)> Read;

  std::size_t GetNumberOfSteps() const { return Times.empty() ? 1 : Times.size(); }
};

}  // namespace vizlet::cont
