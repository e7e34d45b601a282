#pragma once

#include <map>
#include <vector>

#include <vizlet/cont/BlockSeams.h>

namespace vizlet::plugin::detail {

/// Averages cell fields onto the points of a filter's blocks, as if those that touch were one mesh.
class MeansOfBlocks {
public:
  explicit MeansOfBlocks(std::vector<cont::DataSet> blocks);

  /// A field or mesh that is not one of the blocks' own is averaged by itself.
  cont::Field Get(const cont::Field& cellField, const cont::DataSet& mesh);

private:
  const cont::BlockSeam* FindSeam(const cont::Field& cellField, const cont::DataSet& mesh) const;
  /// For each place of the seams, the sum of each component over the cells around it, and then their number.
  const std::vector<Float64>& GetSums(const cont::Field& cellField);

  std::vector<cont::DataSet> blocks_;
  std::vector<cont::BlockSeam> seams_;
  /// The blocks that have a seam, by the memo of their cells, which only copies share.
  std::multimap<const void*, std::size_t> byCells_;
  std::map<std::pair<std::string, IdComponent>, std::vector<Float64>> sums_;
};

}  // namespace vizlet::plugin::detail
