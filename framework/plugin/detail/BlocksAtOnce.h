#pragma once

#include <optional>

#include <vizlet/plugin/detail/FilterRun.h>

namespace vizlet::plugin::detail {

using BlockWork = std::function<cont::DataSet(const cont::DataSet& block, const Arguments& arguments)>;

/// Gives the results of `work` for the blocks of a tree in turn, and makes those of small blocks ahead, in
/// parallel, if `work` is thread-safe.
class BlocksAtOnce {
public:
  BlocksAtOnce(FilterRun& run, const cont::DataTree& input, const BlockWork& work, bool isThreadSafe)
      : run_(run), input_(input), work_(work), mayWorkAhead_(isThreadSafe) {}

  /// The result for `block`, which is the tree's leaf of this index.
  cont::DataSet Get(std::size_t index, const cont::DataSet& block);

private:
  struct Made {
    std::optional<cont::DataSet> Result;
    std::vector<std::string> Notes;
  };

  void WorkAhead();

  FilterRun& run_;
  const cont::DataTree& input_;
  const BlockWork& work_;
  bool mayWorkAhead_;
  std::vector<Made> made_;
};

}  // namespace vizlet::plugin::detail
