#pragma once

#include <optional>

#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/plugin/detail/BlocksAtOnce.h>

namespace vizlet::pipeline::detail {

/// Runs a filter's function, and the filters that it calls.
class FilterCalls final : public plugin::detail::FilterCaller {
public:
  /// The defaults of the called filters are taken from `heldValues` and the run's record, and added to them.
  FilterCalls(const plugin::Filter& filter, plugin::detail::FilterRun& run, plugin::Settings& heldValues);
  FilterCalls(const FilterCalls&) = delete;
  FilterCalls& operator=(const FilterCalls&) = delete;
  ~FilterCalls() override;

  /// On shares, both are collectives, and throw `ErrorUnlikeShares` if a call needs the whole input.
  cont::DataTree RunForEachBlock(const plugin::detail::BlockWork& work);
  cont::DataTree RunOnce(const std::function<cont::DataTree()>& work);

  cont::DataTree Call(const std::string& filter, const cont::DataTree& input,
                      const plugin::Settings& settings,
                      std::initializer_list<plugin::NamedInput> inputs) override;

private:
  /// A filter's name and settings, in which a second input of the caller's has the caller's text for it.
  using Request = std::pair<std::string, plugin::Settings>;

  /// The caller's function on one block, or on the tree.
  struct Task {
    /// The results of its calls so far, and how many of them this start has asked for.
    std::vector<cont::DataTree> Answers;
    std::size_t Asked = 0;
    /// Those that are its block's part of a result for all the blocks.
    std::vector<cont::DataSet> Derived;
    /// The call at which it was left, with its input.
    std::optional<Request> Waiting;
    std::vector<cont::DataSet> Given;
    /// Whether that call needs more than the ranks' shares.
    bool NeedsWhole = false;
    std::optional<cont::DataSet> Result;
  };

  bool IsOnShares() const { return static_cast<bool>(run_.Record.RunOnShares); }
  bool IsOwn(const cont::DataTree& input) const;
  /// Both tell whether any task was waiting.
  bool AnswerBlocks();
  bool AnswerShares();
  cont::DataTree Assemble(const Request& request) const;
  cont::DataTree Run(const Request& request, const std::string& place, const cont::DataTree& input,
                     std::initializer_list<plugin::NamedInput> inputs = {});

  const plugin::Filter& filter_;
  plugin::detail::FilterRun& run_;
  plugin::Settings& heldValues_;
  std::vector<Task> tasks_;
  std::size_t current_ = 0;
  /// The block of the current task; null if that is on the tree.
  const cont::DataSet* block_ = nullptr;
  std::size_t rounds_ = 0;
};

}  // namespace vizlet::pipeline::detail
