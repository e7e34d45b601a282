#pragma once

#include <mutex>

#include <vizlet/plugin/Registry.h>
#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin::detail {

class MeansOfBlocks;
class WholeInput;

/// Ends the work on a block that is done ahead of its turn. It is not an error, so that a filter lets it
/// pass.
struct NeedsTurn {};

/// Runs the filters that a filter calls.
class FilterCaller {
public:
  virtual ~FilterCaller() = default;
  virtual cont::DataTree Call(const std::string& filter, const cont::DataTree& input,
                              const Settings& settings, std::initializer_list<NamedInput> inputs) = 0;
};

using TreeStep = std::function<cont::DataTree(const cont::DataTree&)>;

/// What a filter shares with the filters, worklets and tags of other plugins that it calls.
struct RunRecord {
  const Registry& Plugins;
  std::vector<std::string> Notes = {};
  /// Those filters, worklets and tags.
  std::vector<std::shared_ptr<const void>> Used = {};
  /// The numbers of `Arguments::HoldThroughTime`.
  std::map<std::string, Float64> Held = {};
  /// Null before the filter runs.
  FilterCaller* Caller = nullptr;
  /// Set where the filter runs on the ranks' shares: see `SharedInput::RunStep`.
  std::function<cont::DataTree(const cont::DataTree& padded, const TreeStep& step)> RunOnShares = {};
};

/// The state of one run of a filter, a registered worklet or a tag, which `Arguments` is a view of.
struct FilterRun {
  RunRecord& Record;
  const std::vector<Parameter>& Parameters;
  const cont::DataTree& Input;
  const Settings& Given;
  /// How many calls by name lead here.
  int Depth = 0;
  Settings Values = CompleteSettings(Parameters, Given, Input);
  std::map<std::string, cont::DataTree> OtherInputs = {};
  std::map<std::string, Range> FieldRanges = {};
  /// Made when a cell field is first wanted at the points.
  std::shared_ptr<MeansOfBlocks> Means = {};
  /// Set where `Input` is one slab of a volume.
  WholeInput* Whole = nullptr;
  /// For blocks that are done ahead: the run that takes them in turn, and what guards it meanwhile.
  FilterRun* InTurn = nullptr;
  std::mutex* TurnMutex = nullptr;

  /// Called before anything whose outcome depends on the order of the blocks.
  void RequireTurn() const {
    if (InTurn != nullptr) throw NeedsTurn();
  }
};

}  // namespace vizlet::plugin::detail
